package browsertest_test

import (
	"testing"

	"github.com/baize/baize/api/browsertest"
)

func TestMain(m *testing.M) {
	defer browsertest.Stop()
	m.Run()
}
