package pages

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// Serve serves the "assets" folder of files under a prefix.
func Serve(e *echo.Echo, prefix string, files fs.FS) {
	e.Match(Methods, prefix+"*", func(c echo.Context) error {
		return serveFile(c, files, "assets/"+c.Param("*"))
	})
}

// serveFile lets a browser keep the file and ask whether it has changed, so an upgrade shows at once.
func serveFile(c echo.Context, files fs.FS, name string) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	header.Set(echo.HeaderCacheControl, "no-cache")
	header.Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(text)))
	http.ServeContent(c.Response(), c.Request(), name, time.Time{}, bytes.NewReader(text))
	return nil
}
