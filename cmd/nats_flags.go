package cmd

import (
	"errors"

	"github.com/nats-io/nats.go"
)

// natsFlags say how to reach a log that is not embedded.
type natsFlags struct {
	NATS      string `group:"NATS" name:"nats" placeholder:"URL" help:"Keep the log on these NATS servers, separated by commas. A URL may have a user and password."`
	NATSCreds string `group:"NATS" name:"nats-creds" placeholder:"FILE" help:"A NATS credentials file."`
	NATSCA    string `group:"NATS" name:"nats-ca" placeholder:"FILE" help:"The authority that signed the servers' certificates. It turns TLS on, as a tls:// URL does."`
	NATSCert  string `group:"NATS" name:"nats-cert" and:"certificate" placeholder:"FILE" help:"A client certificate."`
	NATSKey   string `group:"NATS" name:"nats-key" and:"certificate" placeholder:"FILE" help:"Its key."`
	Replicas  int    `group:"NATS" placeholder:"N" help:"How many servers keep a copy of a new log, from 1 to 5 (default 3 on a cluster, and otherwise 1)."`
}

func (n natsFlags) check() error {
	switch {
	case n.Replicas < 0 || n.Replicas > 5:
		return errors.New("--replicas must be from 1 to 5")
	case n.Replicas > 1 && n.NATS == "":
		return errors.New("--replicas above 1 needs a cluster, named with --nats")
	}
	return nil
}

func (n natsFlags) options() (options []nats.Option) {
	if n.NATSCreds != "" {
		options = append(options, nats.UserCredentials(n.NATSCreds))
	}
	if n.NATSCA != "" {
		options = append(options, nats.RootCAs(n.NATSCA))
	}
	if n.NATSCert != "" {
		options = append(options, nats.ClientCert(n.NATSCert, n.NATSKey))
	}
	return options
}
