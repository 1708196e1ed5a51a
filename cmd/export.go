package cmd

import (
	"fmt"
	"io"
	"net/http"

	"github.com/baize/baize/internal/keys"
)

type exportCommand struct {
	remote
	// An export is JSON already. The flag is taken so that a script can give it to every command.
	JSON bool `hidden:""`
}

func (e *exportCommand) Run(c *console) error {
	server, err := e.staff(keys.Auditor)
	if err != nil {
		return err
	}
	body, err := server.Open(c.ctx, http.MethodGet, "/admin/log", nil)
	if err != nil {
		return err
	}
	defer body.Close()
	bar := c.progress("exporting", -1)
	defer bar.clear()
	if _, err := io.Copy(c.out, bar.reading(body)); err != nil {
		return fmt.Errorf("the export is not whole: %w", err)
	}
	return nil
}
