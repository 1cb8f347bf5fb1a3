package testkit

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

// PinExports compares the API of the package under test with testdata/exports.txt. Each line is
// something that a program may rely on, so a change to one must be meant.
func PinExports(t *testing.T) {
	var lines []string
	for _, path := range Must(filepath.Glob("*.go")) {
		if !strings.HasSuffix(path, "_test.go") {
			file := Must(parser.ParseFile(token.NewFileSet(), path, nil, 0))
			ast.FileExports(file)
			ast.Inspect(file, dropParameterNames)
			ast.Inspect(file, func(node ast.Node) bool {
				found := exportedBy(node)
				lines = append(lines, found...)
				return found == nil
			})
		}
	}
	slices.Sort(lines)
	got, path := strings.Join(lines, "\n")+"\n", filepath.Join("testdata", "exports.txt")
	if *update {
		Check(os.WriteFile(path, []byte(got), 0o666))
	}
	if got != string(Must(os.ReadFile(path))) {
		t.Errorf("the exports changed; if that is meant, run go test -run Exports . -update\n%s", got)
	}
}

// No caller can depend on a parameter's name.
func dropParameterNames(node ast.Node) bool {
	if function, ok := node.(*ast.FuncType); ok {
		function.Params, function.Results = unnamed(function.Params), unnamed(function.Results)
	}
	return true
}

func unnamed(fields *ast.FieldList) *ast.FieldList {
	if fields == nil {
		return nil
	}
	bare := &ast.FieldList{}
	for _, field := range fields.List {
		for range max(1, len(field.Names)) {
			bare.List = append(bare.List, &ast.Field{Type: field.Type})
		}
	}
	return bare
}

func exportedBy(node ast.Node) (lines []string) {
	switch node := node.(type) {
	case *ast.ValueSpec:
		for _, name := range node.Names {
			lines = append(lines, name.Name)
		}
	case *ast.FuncDecl:
		line := node.Name.Name + strings.TrimPrefix(types.ExprString(node.Type), "func")
		if node.Recv == nil {
			return []string{line}
		}
		if receiver := strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*"); token.IsExported(receiver) {
			return []string{receiver + "." + line}
		}
		return []string{}
	case *ast.TypeSpec:
		return typeLines(node.Name.Name, node.Type)
	}
	return lines
}

func typeLines(name string, shape ast.Expr) []string {
	switch shape := shape.(type) {
	case *ast.StructType:
		lines := []string{name + " struct"}
		for _, field := range shape.Fields.List {
			if len(field.Names) == 0 {
				lines = append(lines, name+" embeds "+types.ExprString(field.Type))
			}
			for _, member := range field.Names {
				lines = append(lines, name+"."+member.Name+" "+types.ExprString(field.Type))
			}
		}
		return lines
	case *ast.FuncType:
		// An option takes a private type, which may change.
		return []string{name + " func"}
	}
	// An interface is one line, because a new method breaks those who implement it.
	return []string{name + " " + types.ExprString(shape)}
}
