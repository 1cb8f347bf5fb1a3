package nexustest

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/exports.txt")

// PinExports compares the exported names of the package under test with testdata/exports.txt.
func PinExports(t *testing.T) {
	var names []string
	for _, path := range Must(filepath.Glob("*.go")) {
		if !strings.HasSuffix(path, "_test.go") {
			file := Must(parser.ParseFile(token.NewFileSet(), path, nil, 0))
			ast.FileExports(file)
			ast.Inspect(file, func(node ast.Node) bool {
				found := exportedBy(node)
				names = append(names, found...)
				return found == nil
			})
		}
	}
	slices.Sort(names)
	got, path := strings.Join(names, "\n")+"\n", filepath.Join("testdata", "exports.txt")
	if *update {
		Check(os.WriteFile(path, []byte(got), 0o666))
	}
	if got != string(Must(os.ReadFile(path))) {
		t.Errorf("the exports changed; if that is meant, run go test -run Exports . -update\n%s", got)
	}
}

func exportedBy(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.ValueSpec:
		return []string{node.Names[0].Name}
	case *ast.FuncDecl:
		if node.Recv == nil {
			return []string{node.Name.Name + "()"}
		}
		if receiver := strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*"); token.IsExported(receiver) {
			return []string{receiver + "." + node.Name.Name + "()"}
		}
		return []string{}
	case *ast.TypeSpec:
		members := &ast.FieldList{}
		switch shape := node.Type.(type) {
		case *ast.StructType:
			members = shape.Fields
		case *ast.InterfaceType:
			members = shape.Methods
		}
		line := node.Name.Name
		for _, member := range members.List {
			for _, name := range member.Names {
				line += " ." + name.Name
			}
		}
		return []string{line}
	}
	return nil
}
