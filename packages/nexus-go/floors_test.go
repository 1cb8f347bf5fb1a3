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

// rootFloors has the starts of the root package's file names, from the ground up. A public type must
// be declared in that package, so it has files on several floors.
var rootFloors = []string{"ack batch doc errors replay_event to_json_value version", "client", "spool", "delivery", "recorder", "session", "tools"}

// packageFloors has the lowest floor of the root that may import each helper. All else stands above the root.
var packageFloors = map[string]int{
	"internal/protocol": 0, "internal/jsontree": 0, "internal/aievent": 0, "internal/transport": 1, "internal/decide": 2,
	"internal/backlog": 4, "internal/conversations": 4, "internal/recording": 4, ".": len(rootFloors),
}

// floorOfFile gives -1 for a file that has no floor, which then may use nothing.
func floorOfFile(name string) int {
	return slices.IndexFunc(rootFloors, func(starts string) bool {
		return slices.ContainsFunc(strings.Fields(starts), func(start string) bool { return strings.HasPrefix(name, start) })
	})
}

func floorOfPackage(path string) int {
	if floor, isListed := packageFloors[path]; isListed {
		return floor
	}
	return len(rootFloors) + 1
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

func TestOnlyTheListOfProvidersImportsOne(t *testing.T) {
	for _, folder := range append(nt.Must(filepath.Glob("capture/internal/*")), "capture") {
		for _, imported := range nt.Must(build.ImportDir(folder, 0)).Imports {
			if strings.Contains(imported, "/providers/") && filepath.Base(folder) != "providers" {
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
