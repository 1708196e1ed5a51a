package api

import (
	"github.com/labstack/echo/v4"
	"github.com/swaggest/swgui"
	"github.com/swaggest/swgui/v5emb"
)

// mountDocs serves Swagger UI from the binary.
func (s server) mountDocs() {
	viewer := echo.WrapHandler(v5emb.NewHandlerWithConfig(swgui.Config{
		Title: "Baize API", SwaggerJSON: "/openapi.json", BasePath: "/docs/",
		SettingsUI: map[string]string{"validatorUrl": "null"},
	}))
	s.Echo.GET("/docs", viewer)
	s.Echo.GET("/docs/*", viewer)
}
