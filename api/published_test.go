package api_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "write the served OpenAPI document to "+publishedPath)

const publishedPath = "../docs/openapi.json"

// The published document is what .ci/check-compatible compares with the released one.
func TestThePublishedOpenAPIIsTheServedOne(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	var served bytes.Buffer
	if err := json.Indent(&served, []byte(servedDocument(stranger)+"\n"), "", "  "); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(publishedPath, served.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if published, err := os.ReadFile(publishedPath); err != nil || !bytes.Equal(published, served.Bytes()) {
		t.Errorf("%s is out of date (%v). Run: go test ./api -run PublishedOpenAPI -update", publishedPath, err)
	}
}
