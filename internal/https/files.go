package https

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// Files names the operator's own certificate and key, in PEM.
type Files struct {
	Cert, Key string
	// Host, if set, is a name that the certificate must be good for.
	Host string
}

// Load reads the files now, and again whenever they change. If they cannot be used then, as in the
// middle of a renewal, the last good pair stays in use. A certificate that is out of date does not
// stop a start, so that backups go on and a renewal is picked up.
func (f Files) Load(logger *slog.Logger) (*Certificate, error) {
	readAt := f.stamp()
	pair, err := f.read()
	if err != nil {
		return nil, err
	}
	c := &Certificate{logger: logger}
	var mu sync.Mutex // guards readAt, pair and trouble
	var trouble error
	current := func() *tls.Certificate {
		mu.Lock()
		defer mu.Unlock()
		stamp := f.stamp()
		if stamp == readAt && trouble == nil && f.checkDates(pair) == nil {
			return pair
		}
		renewed, err := f.read()
		if err == nil {
			err = f.checkDates(renewed)
		}
		switch {
		case err == nil:
			pair = renewed
		case stamp != readAt:
			logger.Error("the changed certificate cannot be used, so the one before it is still served", "cause", err)
		case trouble == nil:
			logger.Error("browsers refuse the certificate", "cause", err)
		}
		readAt, trouble = stamp, err
		c.trouble.Store(&err)
		return pair
	}
	c.refresh = func() { current() }
	c.refresh()
	c.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}, GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		return current(), nil
	}}
	return c, nil
}

// checkDates goes by the machine's clock, as a browser does, and not by the house's.
func (f Files) checkDates(pair *tls.Certificate) error {
	from, to := pair.Leaf.NotBefore, pair.Leaf.NotAfter
	if now := time.Now(); now.Before(from) || now.After(to) {
		return fmt.Errorf("--tls-cert %s is good only from %s to %s; renew it, or correct this machine's clock", f.Cert, from.Format(time.RFC822), to.Format(time.RFC822))
	}
	return nil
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
