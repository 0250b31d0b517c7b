package asm

// oldSyntax ends each message about syntax from before LLZK 2.0.
const oldSyntax = "is syntax from before LLZK 2.0; regenerate the file with a current frontend, or "

const oldParameters = "a parameter list on struct.def " + oldSyntax +
	"put the struct in a poly.template with a poly.param for each"

func (p *parser) refuseOldOp(name string) {
	var current string
	switch name {
	case "struct.field":
		current = "struct.member"
	case "struct.readf":
		current = "struct.readm"
	case "struct.writef":
		current = "struct.writem"
	case "undef.undef":
		current = "llzk.nondet"
	default:
		return
	}
	p.fail("%s "+oldSyntax+"write %s", name, current)
}
