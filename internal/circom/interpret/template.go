package interpret

// This file makes instances of templates.

import (
	"maps"
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/support/option"
)

// An instance is a template that has been run, for one list of arguments and one set of values of its input tags.
type instance struct {
	*trace.Template
	signals map[string]*signal
	inputs  []*signal
	// inputSize counts the felts of all inputs, and size those of all signals, with those of the children.
	inputSize, size int
	isFinished      bool
}

// A templateRun is the state of a frame that runs a template. Its methods do nothing in a frame that has none.
type templateRun struct {
	*instance
	component string    // the name of the first component that needed the instance
	inputTags givenTags // what the parent gives

	names    map[string]bool // of the signals and components so far
	children []*child
	groups   map[groupKey]*group
	// rounds counts those that each loop has run so far, in all. Anonymous components are named by it.
	rounds map[*syntax.Loop]int
	// sizes has those of each array variable that a loop has declared.
	sizes map[*syntax.Declaration][]int

	// assignments has those under unknown control, until the outermost branch ends.
	assignments []assignment
	// rehearsed has the children as the rehearsal made them. It is nil in the first run.
	rehearsed   []*child
	isRehearsal bool
}

// instantiate returns the instance for a call of a template, and runs the template first if that is new.
func (f *frame) instantiate(call *syntax.Call, args []value, tags givenTags, component string) *instance {
	def := call.Definition
	if def.Kind != syntax.Template {
		f.failAt(call.Pos, "%s is no template", call.Name)
	}
	if def.IsCustom {
		f.failAt(call.Pos, "%s is a custom template, whose constraints only a special prover knows; "+
			"llzkc cannot prove it, so write it as an ordinary template", call.Name)
	}
	key := callKey{definition: def, pattern: string(tags.appendPattern(f.patternOf(args)))}
	if made := f.instances[key]; made != nil {
		if !made.isFinished {
			f.failAt(call.Pos, "%s contains itself, and so never ends", made.Label)
		}
		return made
	}
	if limit := f.budget.limits.Instances; len(f.instances) >= limit {
		f.exceed(call.Pos, "the circuit has too many distinct instances of templates", limit, option.Instances)
	}
	f.instances[key] = &instance{Template: &trace.Template{Label: f.labelOf(call, args)}}

	run := f.runTemplate(call, args, &templateRun{component: component, inputTags: tags})
	if run.isRehearsal {
		run = f.runTemplate(call, args, &templateRun{component: component, inputTags: tags, rehearsed: run.children})
	}
	run.isFinished = true
	f.instances[key] = run.instance
	return run.instance
}

func (f *frame) runTemplate(call *syntax.Call, args []value, run *templateRun) *templateRun {
	def := call.Definition
	run.instance = &instance{
		Template: &trace.Template{Pos: def.Pos, Name: def.Name, Label: f.labelOf(call, args)},
		signals:  map[string]*signal{},
	}
	run.names = map[string]bool{}
	run.groups = map[groupKey]*group{}
	run.rounds = map[*syntax.Loop]int{}
	run.sizes = map[*syntax.Declaration][]int{}

	inner := f.newFrame(call, args)
	inner.template = run
	inner.exec(def.Body)
	if !run.isRehearsal {
		inner.requireCompleteChildren()
	}
	run.Body = inner.recorder.Body()
	return run
}

// claimName takes a name for a signal or a component. It stays taken after the end of its block.
func (f *frame) claimName(name string) {
	if f.template.names[name] {
		f.fail("%s is declared twice in one component; give one of them another name", name)
	}
	f.template.names[name] = true
}

func (run *templateRun) countRound(loop *syntax.Loop) {
	if run != nil {
		run.rounds[loop]++
	}
}

// A templateInterface is what the text of a template says about its inputs and outputs.
type templateInterface struct {
	inputs, outputs []string // in the order of their declarations
	// inputTags has the tags that are declared on any input, or within its bus.
	inputTags map[string]bool
}

func (f *frame) interfaceOf(def *syntax.Definition) *templateInterface {
	if found := f.interfaces[def]; found != nil {
		return found
	}
	t := &templateInterface{inputTags: map[string]bool{}}
	f.interfaces[def] = t // first, since a bus may contain itself
	syntax.Walk(def.Body, func(n syntax.Node) bool {
		if d, isDeclaration := n.(*syntax.Declaration); isDeclaration {
			f.addToInterface(t, d, def.Kind == syntax.Bus)
		}
		_, isStatement := n.(syntax.Stmt)
		return isStatement
	})
	return t
}

// addToInterface notes a declaration. The fields of a bus count as its inputs, for their tags.
func (f *frame) addToInterface(t *templateInterface, d *syntax.Declaration, isField bool) {
	name, kind := d.Symbol.Name, d.Symbol.Kind
	// Two branches may declare one name.
	if kind == syntax.Output && !slices.Contains(t.outputs, name) {
		t.outputs = append(t.outputs, name)
	}
	if kind != syntax.Input && !isField {
		return
	}
	if !slices.Contains(t.inputs, name) {
		t.inputs = append(t.inputs, name)
	}
	for _, tag := range d.Tags {
		t.inputTags[tag.Text] = true
	}
	if d.Bus != nil {
		maps.Copy(t.inputTags, f.interfaceOf(d.Bus.Definition).inputTags)
	}
}
