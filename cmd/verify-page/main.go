// Verify-page builds verify.html: a verifier as WebAssembly, in one page that works from disk.
//
//	go run ./cmd/verify-page -o verify.html
//
// A module with games of its own names its own verifier, a main package that calls verify.Main:
//
//	go run github.com/baize/baize/cmd/verify-page -o verify.html ./my-verifier
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/baize/baize/internal/proof/report"
)

const ownVerifier = "github.com/baize/baize/cmd/baize-verify"

var (
	//go:embed assets/page.html
	layout string
	//go:embed assets/page.css
	pageStyle string
	//go:embed assets/page.js
	pageScript string
	//go:embed assets/worker.js
	workerScript string
)

func main() {
	out := flag.String("o", "verify.html", "the `file` to write")
	ldflags := flag.String("ldflags", "-s -w", "the linker's `flags`")
	flag.Parse()
	err := errors.New("name one package at most, after the flags")
	if flag.NArg() <= 1 {
		err = build(context.Background(), cmp.Or(flag.Arg(0), ownVerifier), *ldflags, *out)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "verify-page:", err)
		os.Exit(2)
	}
}

// parts are the texts that make up the page. All are the build's own, and go in as they are.
type parts struct {
	ReportStyle, PageStyle, PageScript, WorkerScript string
	// Engine is the WebAssembly, as gzip in base64.
	Engine string
}

func build(ctx context.Context, verifier, ldflags, out string) error {
	engine, err := compile(ctx, verifier, ldflags)
	if err != nil {
		return err
	}
	// Go's glue must be of the same release as its compiler.
	root, err := goCommand(ctx, "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	glue, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	var page bytes.Buffer
	err = template.Must(template.New("page").Funcs(template.FuncMap{"allow": report.Allow}).Parse(layout)).Execute(&page, parts{
		ReportStyle: report.Style, PageStyle: pageStyle, PageScript: pageScript, WorkerScript: string(glue) + workerScript, Engine: engine,
	})
	if err != nil {
		return err
	}
	return os.WriteFile(out, page.Bytes(), 0o644)
}

func compile(ctx context.Context, verifier, ldflags string) (engine string, err error) {
	dir, err := os.MkdirTemp("", "verify-page-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	path := filepath.Join(dir, "verify.wasm")
	if err := goCommand(ctx, "build", "-trimpath", "-ldflags", ldflags, "-o", path, verifier).Run(); err != nil {
		return "", fmt.Errorf("%s does not build as WebAssembly: %w", verifier, err)
	}
	wasm, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(wasm)
	if err := cmp.Or(err, packer.Close()); err != nil {
		return "", err
	}
	return base64.StdEncoding.EncodeToString(packed.Bytes()), nil
}

func goCommand(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	command.Stderr = os.Stderr
	return command
}
