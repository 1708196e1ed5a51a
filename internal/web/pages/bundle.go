package pages

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const (
	// bundleName is the script, in each side's folder, that holds all of that side's modules.
	bundleName = "bundle.js"
	// watchScript is no module: it runs before the bundle, and says so if that does not arrive.
	watchScript = sharedFolder + "/incomplete.js"
	// oldestSafari is the oldest browser that the pages support. .ci/check-js names it too.
	oldestSafari = "16.4"
)

// bundlerSource is this file, so that a change in how assets are bundled gives them a new version.
//
//go:embed bundle.go
var bundlerSource string

// bundle returns the files to serve: the sources, with a bundle for each side's modules and each style sheet made whole.
func (s *sources) bundle(sides map[string][]string) (fstest.MapFS, error) {
	entries := slices.Clone(s.styles)
	for folder, modules := range sides {
		entries = append(entries, folder+"/"+bundleName)
		s.files[folder+"/"+bundleName] = &fstest.MapFile{Data: s.entryScript(slices.Concat(s.shared, s.boards, modules))}
	}
	result, err := s.run(entries, esbuild.BuildOptions{
		// Names are kept, so that an error in a browser's console can be traced to the source.
		Bundle: true, MinifyWhitespace: true, MinifySyntax: true,
		Engines: []esbuild.Engine{{Name: esbuild.EngineSafari, Version: oldestSafari}}, Charset: esbuild.CharsetUTF8,
	})
	if err != nil {
		return nil, err
	}
	served, err := s.withStandIns()
	if err != nil {
		return nil, err
	}
	for _, file := range result.OutputFiles {
		_, name, _ := strings.Cut(filepath.ToSlash(file.Path), "/"+outputFolder+"/")
		served[name] = &fstest.MapFile{Data: file.Contents}
	}
	return served, nil
}

// entryScript runs the page's own module. Every other module runs when it is first imported, as it would outside a bundle.
func (s *sources) entryScript(modules []string) []byte {
	script := fmt.Appendf(nil, "import \"/assets/frame.js\";\nglobalThis.bundledCatalog = %s;\n", s.kinds)
	script = append(script, "const modules = globalThis.bundledModules = {\n"...)
	for _, name := range modules {
		script = fmt.Appendf(script, "%[1]q: () => import(%[1]q),\n", "/"+name)
	}
	return append(script, "};\nmodules[document.body.dataset.script]();\n"...)
}

// withStandIns returns the sources with each shared module replaced by one that passes on the bundle's exports.
// So an outside board that imports "/assets/dom.js" gets the very module that its page uses.
func (s *sources) withStandIns() (fstest.MapFS, error) {
	result, err := s.run(s.shared, esbuild.BuildOptions{Metafile: true})
	if err != nil {
		return nil, err
	}
	var meta struct {
		Outputs map[string]struct{ Exports []string }
	}
	if err := json.Unmarshal([]byte(result.Metafile), &meta); err != nil {
		return nil, err
	}
	served := maps.Clone(s.files)
	for _, name := range s.shared {
		exports := strings.Join(meta.Outputs[outputFolder+"/"+name].Exports, ", ")
		served[name] = &fstest.MapFile{Data: fmt.Appendf(nil, "export const { %s } = await bundledModules[%q]();\n", exports, "/"+name)}
	}
	return served, nil
}

// outputFolder is where esbuild would write, were it asked to.
const outputFolder = "bundled-pages"

// run has esbuild make a file of the same name for each entry. It reads and writes nothing on disk.
func (s *sources) run(entries []string, options esbuild.BuildOptions) (esbuild.BuildResult, error) {
	for _, name := range entries {
		entry := esbuild.EntryPoint{InputPath: "/" + name, OutputPath: strings.TrimSuffix(name, path.Ext(name))}
		options.EntryPointsAdvanced = append(options.EntryPointsAdvanced, entry)
	}
	options.Format, options.Outdir = esbuild.FormatESModule, outputFolder
	options.Plugins = []esbuild.Plugin{{Name: "site", Setup: s.setUpPlugin}}
	result := esbuild.Build(options)
	if len(result.Errors) > 0 {
		return result, fmt.Errorf("%s", esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}))
	}
	return result, nil
}

var loaders = map[string]esbuild.Loader{".js": esbuild.LoaderJS, ".css": esbuild.LoaderCSS, ".svg": esbuild.LoaderDataURL}

// setUpPlugin has esbuild find imports among the sources, as a browser would among the site's URLs.
func (s *sources) setUpPlugin(build esbuild.PluginBuild) {
	build.OnResolve(esbuild.OnResolveOptions{Filter: ".*"}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		name, absolute := strings.CutPrefix(args.Path, "/")
		if !absolute {
			name = path.Join(path.Dir(args.Importer), name)
		}
		if strings.HasPrefix(args.Path, "data:") {
			return esbuild.OnResolveResult{External: true}, nil
		}
		if s.files[name] == nil {
			// The house lacks that game. The pages that import from its board are not served.
			if strings.HasPrefix(name, sharedFolder+"/games/") {
				return esbuild.OnResolveResult{Path: name, Namespace: "absent"}, nil
			}
			return esbuild.OnResolveResult{}, fmt.Errorf("there is no file %s", name)
		}
		return esbuild.OnResolveResult{Path: name, Namespace: "site"}, nil
	})
	build.OnLoad(esbuild.OnLoadOptions{Filter: ".*"}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		if args.Namespace == "absent" {
			return esbuild.OnLoadResult{Contents: new("module.exports = {};")}, nil
		}
		return esbuild.OnLoadResult{Contents: new(string(s.files[args.Path].Data)), Loader: loaders[path.Ext(args.Path)]}, nil
	})
}
