package https

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
)

// Files names the operator's own certificate and key, in PEM.
type Files struct {
	Cert, Key string
	// Host, if set, is a name that the certificate must be good for.
	Host string
}

// Load reads the files now, and again whenever they change. If they cannot be used then, as in the
// middle of a renewal, the last good pair stays in use.
func (f Files) Load(logger *slog.Logger) (*Certificate, error) {
	readAt := f.stamp()
	pair, err := f.read()
	if err != nil {
		return nil, err
	}
	c := &Certificate{logger: logger}
	var mu sync.Mutex // guards readAt and pair
	c.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}, GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mu.Lock()
		defer mu.Unlock()
		stamp := f.stamp()
		if stamp == readAt && c.Trouble() == nil {
			return pair, nil
		}
		renewed, err := f.read()
		if err == nil {
			pair = renewed
		} else if stamp != readAt {
			logger.Error("the changed certificate cannot be used, so the one before it is still served", "cause", err)
		}
		readAt = stamp
		c.trouble.Store(&err)
		return pair, nil
	}}
	return c, nil
}

// stamp differs once either file has been written or replaced.
func (f Files) stamp() (stamp string) {
	for _, path := range []string{f.Cert, f.Key} {
		if info, err := os.Stat(path); err == nil {
			stamp += fmt.Sprintln(info.ModTime(), info.Size())
		}
	}
	return stamp
}

func (f Files) read() (*tls.Certificate, error) {
	pair, err := tls.LoadX509KeyPair(f.Cert, f.Key)
	if err == nil && f.Host != "" {
		err = pair.Leaf.VerifyHostname(f.Host)
	}
	if err != nil {
		return nil, fmt.Errorf("--tls-cert %s and --tls-key %s cannot be used: %w", f.Cert, f.Key, err)
	}
	return &pair, nil
}
