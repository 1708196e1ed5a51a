package cmd

import (
	"fmt"
	"io"
	"net/http"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/internal/keys"
)

type exportCommand struct {
	remote
	// An export is JSON already. The flag is taken so that a script can give it to every command.
	JSON bool `hidden:""`
}

func (e *exportCommand) Run(c *console.Console) error {
	server, err := e.staff(keys.Operator)
	if err != nil {
		return err
	}
	body, err := server.Open(c.Ctx, http.MethodGet, "/admin/log", nil)
	if err != nil {
		return err
	}
	defer body.Close()
	bar := c.Progress("exporting", -1)
	defer bar.Clear()
	if _, err := io.Copy(c.Out, bar.Reading(body)); err != nil {
		return fmt.Errorf("the export is not whole: %w", err)
	}
	return nil
}
