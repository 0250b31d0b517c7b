package project

// This file has the rules that span files: on the names of definitions, on custom templates, and on main.

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/ir"
)

func (l *loader) collectDefinitions(program *Program) {
	for _, f := range l.files {
		for _, def := range f.Definitions {
			first := program.ByName[def.Name]
			if first == nil {
				program.ByName[def.Name] = def
				program.Definitions = append(program.Definitions, def)
				continue
			}
			if first.Source != def.Source && filepath.Base(first.Source.Name) == filepath.Base(f.path) {
				l.refuseSecondCopy(f, def, first)
				break // the rest of it would say the same
			}
			l.faults.Add(def.Pos, "%s is defined twice; templates, functions and buses share one set of names, "+
				"so rename one", def.Name).Note(first.Pos, "the other %s is here", first.Kind)
		}
	}
}

// refuseSecondCopy is for a name that two files of the same name define, as two versions of one library do.
func (l *loader) refuseSecondCopy(f *file, def, first *syntax.Definition) {
	fault := l.faults.Add(def.Pos, "%s is defined twice, in two files called %s; "+
		"make all includes lead to one of them, as %s can", def.Name, filepath.Base(f.path), option.IncludeDirs)
	fault.Note(first.Pos, "the other %s is here", first.Kind)
	if len(f.includedBy) > 0 {
		fault.Note(f.includedBy[0].Pos, "this includes %s", f.path)
	}
}

// checkCustomPragmas requires the pragma in each file that has a custom template, or includes one by any way.
func (l *loader) checkCustomPragmas() {
	const advice = `so the file needs "pragma custom_templates;" at its top`
	var needing []*file
	for _, f := range l.files {
		custom := slices.IndexFunc(f.Definitions, func(def *syntax.Definition) bool { return def.IsCustom })
		if custom < 0 {
			continue
		}
		needing = append(needing, f)
		if !f.AllowsCustom {
			l.faults.Add(f.Definitions[custom].Pos, "this is a custom template, %s", advice)
		}
	}
	for i := 0; i < len(needing); i++ { // a file may add to the list
		for _, by := range needing[i].includedBy {
			if slices.Contains(needing, by.in) {
				continue
			}
			needing = append(needing, by.in)
			if !by.in.AllowsCustom {
				l.faults.Add(by.Pos, "this include leads to a custom template, %s", advice)
			}
		}
	}
}

// chooseMain returns the main component that the files and the options give, or nil.
func (l *loader) chooseMain() (main *syntax.Main) {
	for _, f := range l.files {
		switch {
		case f.Main == nil:
		case main == nil:
			main = f.Main
		default:
			l.faults.Add(f.Main.Pos, "this is a second main component, and a file that is included counts too; "+
				"move the templates to a file that has none").Note(main.Pos, "the first is here")
		}
	}
	if l.Main != "" {
		source := syntax.NewSource(string(option.Main), l.Main)
		call, err := syntax.ParseCall(source, l.Limits.Nesting)
		l.faults.Include(err)
		main = &syntax.Main{Pos: syntax.Pos{Source: source}, Call: call}
	}
	if main != nil && l.Public != nil {
		main.Public = namesIn(string(option.Public), l.Public)
	}
	return main
}

// namesIn gives names their places in a text that lists them with commas.
func namesIn(sourceName string, texts []string) (names []syntax.Name) {
	at := syntax.Pos{Source: syntax.NewSource(sourceName, strings.Join(texts, ","))}
	for _, text := range texts {
		names = append(names, syntax.Name{Pos: at, Text: strings.TrimSpace(text)})
		at.Offset += len(text) + len(",")
	}
	return names
}

// RequireMain returns an error if the program is only a library.
func (p *Program) RequireMain() error {
	if p.Main != nil {
		return nil
	}
	const mostShown = 6
	var templates []string
	for _, def := range p.Definitions {
		if def.Kind == syntax.Template && (def.Source == p.first || p.Definitions[0].Source != p.first) {
			templates = append(templates, def.Signature())
		}
	}
	start := syntax.Pos{Source: p.first}.Position()
	if len(templates) == 0 {
		return ir.Errorf(start, "there is no main component, and no template in this file that could be one")
	}
	if len(templates) > mostShown { // a file usually has its helpers first
		templates = append([]string{"..."}, templates[len(templates)-mostShown:]...)
	}
	return ir.Errorf(start, `there is no main component; add "component main = T(...);" at the end, `+
		"or name a template and its arguments with %s: %s", option.Main, strings.Join(templates, ", "))
}
