package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/internal/web/pages"
)

const logoPath = "/logo/"

// Brand is how the pages present the house.
func (s *Site) Brand() pages.Brand {
	settings := s.Accounts.Settings()
	brand := pages.Brand{Name: settings.Title(), Announcement: settings.Announcement, Off: settings.Off}
	if settings.LogoID != "" {
		brand.Logo = logoPath + settings.LogoID
	}
	return brand
}

// serveLogo answers only at the path of the logo that is in use, so a browser may keep what it gets.
func (s *Site) serveLogo(c echo.Context) error {
	file := s.Accounts.Logo()
	if c.Request().URL.Path != s.Brand().Logo {
		return echo.ErrNotFound
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "max-age=31536000, immutable")
	return c.Blob(http.StatusOK, http.DetectContentType(file), file)
}
