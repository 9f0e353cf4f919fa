// Package bell tells other processes that a campaign has grown, so that they need not keep asking.
//
// SQLite has no such signal, and a write to its log comes before the commit can be seen. So a writer
// touches the campaign's file after each commit, and the kernel tells whoever listens. Neither side
// opens the file, which would disturb SQLite's locks. A ring is only a hint: a writer can die first.
package bell

// Listener hears one file's bell.
type Listener struct {
	Rung <-chan struct{} // holds one value for any number of rings; nil if no bell can be heard
	stop func()
}

// Close stops listening.
func (l Listener) Close() {
	if l.stop != nil {
		l.stop()
	}
}
