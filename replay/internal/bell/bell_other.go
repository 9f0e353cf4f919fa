//go:build !linux

package bell

// Ring does nothing on this system, where nobody can listen.
func Ring(string) {}

// Listen returns a listener that never hears.
func Listen(string) Listener { return Listener{} }
