package nexus_test

import (
	"cmp"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

const module = "github.com/rainlib/nexus/packages/nexus-go"

// A public type must be declared in the root package, so that has files on several floors.
func floorOfFile(name string) int {
	switch name = strings.TrimSuffix(name, ".go"); {
	case slices.Contains(strings.Fields("ack batch errors payload replay_event span to_json_value version"), name):
		return 0
	case strings.HasPrefix(name, "client") || name == "exchange":
		return 2
	}
	return 3
}

// floorOfPackage puts above the root package all that may import it.
func floorOfPackage(path string) int {
	switch path {
	case "internal/protocol", "internal/jsontree", "internal/aievent":
		return 0
	case "internal/transport":
		return 1
	case "internal/conformance", "internal/testkit":
		return 5
	case ".":
		return 4
	}
	if strings.HasPrefix(path, "internal/") {
		return 3
	}
	return 5
}

func ownPackage(importPath string) (path string, isOwn bool) {
	path, isOwn = strings.CutPrefix(importPath, module)
	return cmp.Or(strings.TrimPrefix(path, "/"), "."), isOwn
}

func TestNoPackageImportsFromAFloorAboveIt(t *testing.T) {
	for _, folder := range append(nt.Must(filepath.Glob("internal/*")), ".") {
		for _, imported := range nt.Must(build.ImportDir(folder, 0)).Imports {
			if path, isOwn := ownPackage(imported); isOwn && floorOfPackage(path) > floorOfPackage(filepath.ToSlash(folder)) || imported == "unsafe" {
				t.Errorf("%s imports %s", folder, imported)
			}
		}
	}
}

func TestNoRootFileUsesANameFromAFloorAboveIt(t *testing.T) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range nt.Must(build.ImportDir(".", 0)).GoFiles {
		file := nt.Must(parser.ParseFile(positions, name, nil, 0))
		for _, imported := range file.Imports {
			if path, isOwn := ownPackage(strings.Trim(imported.Path.Value, `"`)); isOwn && floorOfPackage(path) > floorOfFile(name) {
				t.Errorf("%s imports %s", name, path)
			}
		}
		files = append(files, file)
	}
	// With no importer other packages' names are errors, and this package's own still resolve.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check(module, positions, files, &info)
	if len(info.Uses) == 0 {
		t.Fatal("no name was resolved")
	}
	for use, object := range info.Uses {
		from, to := positions.Position(use.Pos()), positions.Position(object.Pos())
		if to.IsValid() && floorOfFile(to.Filename) > floorOfFile(from.Filename) {
			t.Errorf("%s uses %s of %s", from, use.Name, to.Filename)
		}
	}
}
