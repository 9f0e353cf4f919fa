package bell

import (
	"encoding/binary"
	"os"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// Ring sets the file's times to now.
func Ring(path string) { _ = unix.UtimesNanoAt(unix.AT_FDCWD, path, nil, 0) } // it is only a hint

// ear is the process's one inotify instance: by default a user may have only 128.
type ear struct {
	fd        int
	mu        sync.Mutex
	listeners map[int][]chan struct{} // by watch descriptor, of which a file has one
}

var sharedEar = sync.OnceValue(func() *ear {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil
	}
	e := &ear{fd: fd, listeners: map[int][]chan struct{}{}}
	go e.hear(os.NewFile(uintptr(fd), "inotify"))
	return e
})

// Listen starts listening to a file. Past the system's limits, the listener never hears.
func Listen(path string) Listener {
	e := sharedEar()
	if e == nil {
		return Listener{}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	watch, err := unix.InotifyAddWatch(e.fd, path, unix.IN_ATTRIB)
	if err != nil {
		return Listener{}
	}
	rung := make(chan struct{}, 1)
	e.listeners[watch] = append(e.listeners[watch], rung)
	return Listener{Rung: rung, stop: func() { e.forget(watch, rung) }}
}

func (e *ear) forget(watch int, rung chan struct{}) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.listeners[watch] = slices.DeleteFunc(e.listeners[watch], func(other chan struct{}) bool { return other == rung })
	if len(e.listeners[watch]) == 0 {
		delete(e.listeners, watch)
		_, _ = unix.InotifyRmWatch(e.fd, uint32(watch)) // fails if the file is gone
	}
}

func (e *ear) hear(queue *os.File) {
	buf := make([]byte, 256*unix.SizeofInotifyEvent)
	for {
		n, err := queue.Read(buf)
		if err != nil {
			return
		}
		e.mu.Lock()
		// An event about a file, unlike one about a folder, has no name, and so a fixed size.
		for event := range slices.Chunk(buf[:n], unix.SizeofInotifyEvent) {
			for _, rung := range e.listeners[int(binary.NativeEndian.Uint32(event))] {
				select {
				case rung <- struct{}{}:
				default:
				}
			}
		}
		e.mu.Unlock()
	}
}
