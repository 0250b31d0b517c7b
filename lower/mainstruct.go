package lower

import (
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
)

// mainStruct returns the type that name spells, or else the module's llzk.main.
func mainStruct(module *ir.Op, name string) (*ir.StructType, error) {
	if name == "" {
		t := declaredMain(module)
		if t == nil {
			return nil, ir.Errorf(module.Pos, "the module has no llzk.main; name the main struct with %s", option.Main)
		}
		return t, nil
	}
	path, args, _ := strings.Cut(name, "<")
	if !strings.HasPrefix(path, "@") {
		path = "@" + strings.ReplaceAll(path, "::", "::@")
	}
	if args != "" {
		path += "<" + args
	}
	// The name may have template arguments of any kind, so the parser of LLZK reads it, as a module's llzk.main.
	source := fmt.Appendf(nil, "module attributes {llzk.lang, llzk.main = !struct.type<%s>} {}", path)
	holder, err := text.Parse(string(option.Main), source)
	if err != nil || declaredMain(holder) == nil {
		return nil, fmt.Errorf("cannot read the main struct %q; "+
			"write it as Name, Template::Name or Template::Name<[8]>", name)
	}
	t, _ := rootedAt(module, declaredMain(holder)).(*ir.StructType)
	// circom wraps each struct in a template of the same name.
	if def := t.Name.Resolve(); def != nil && def.Kind == ir.PolyTemplate {
		t.Name.Path = append(t.Name.Path, def.SymbolName())
	}
	return t, nil
}

func declaredMain(module *ir.Op) *ir.StructType {
	attr, _ := module.Attrs.Get("llzk.main").(ir.TypeAttr)
	t, _ := attr.Type.(*ir.StructType)
	return t
}

// rootedAt makes the names in a struct type and in its arguments resolve from module.
func rootedAt(module *ir.Op, t ir.Type) ir.Type {
	named, isStruct := t.(*ir.StructType)
	if !isStruct {
		return t
	}
	rooted := &ir.StructType{Name: ir.SymbolRef{Path: named.Name.Path, Root: module}}
	for _, arg := range named.Args {
		if inner, isType := arg.(ir.TypeAttr); isType {
			arg = ir.TypeAttr{Type: rootedAt(module, inner.Type)}
		}
		rooted.Args = append(rooted.Args, arg)
	}
	return rooted
}
