package lint

// The kinds of finding. Scripts read them, so they never change. Each needs an entry in [Kinds].
const (
	UnconstrainedOutput    = "unconstrained-output"
	UnconstrainedInput     = "unconstrained-input"
	UnconstrainedSignal    = "unconstrained-signal"
	UnconstrainedComponent = "unconstrained-component"
	WitnessAssertion       = "witness-assertion"
	FreeOutput             = "free-output"
	UnrestrictedOutput     = "unrestricted-output"
	UnusedOutput           = "unused-output"
	IneffectiveRangeCheck  = "ineffective-range-check"
	UnboundedComparison    = "unbounded-comparison"
	ZeroDivisor            = "zero-divisor"
	Unsatisfiable          = "unsatisfiable"
)

// A Kind describes a kind of finding to someone who meets it for the first time.
type Kind struct {
	Name    string
	Title   string
	Meaning string
	Advice  string
}

// Kinds returns all kinds of finding.
func Kinds() []Kind {
	return []Kind{{
		Name:    UnconstrainedOutput,
		Title:   "Output without a constraint",
		Meaning: "No constraint touches a public output, so a prover can claim any value for it.",
		Advice:  "Constrain the output. In circom, assign it with <== or add a === after the <--.",
	}, {
		Name:    UnconstrainedInput,
		Title:   "Input without a constraint",
		Meaning: "No constraint touches an input, so any value of it can be proved.",
		Advice:  "Use the input in a constraint, or remove it. A public one may only be meant to mark the proof.",
	}, {
		Name:    UnconstrainedSignal,
		Title:   "Signal without a constraint",
		Meaning: "No constraint touches a signal, so the proof says nothing about it.",
		Advice:  "Constrain the signal, or remove it.",
	}, {
		Name:    UnconstrainedComponent,
		Title:   "Subcomponent without a constraint",
		Meaning: "A subcomponent adds no constraint, or its @constrain is not called.",
		Advice:  "Give the subcomponent constraints. In LLZK, call its @constrain from that of its parent.",
	}, {
		Name:    WitnessAssertion,
		Title:   "Assertion that binds no prover",
		Meaning: "An assertion on witness values is no constraint, so a dishonest prover can ignore it.",
		Advice:  "Constrain the condition if the proof relies on it.",
	}, {
		Name:    FreeOutput,
		Title:   "Output that the inputs do not determine",
		Meaning: "A second witness has the same inputs and another value of an output.",
		Advice:  "Add the constraint that rules out the second witness.",
	}, {
		Name:    UnrestrictedOutput,
		Title:   "Output that can have any value",
		Meaning: "Constraints touch a public output, but a private value can make up for any value of it.",
		Advice:  "Make that value public, or tie it to a public commitment.",
	}, {
		Name:    UnusedOutput,
		Title:   "Output of a subcomponent that nothing uses",
		Meaning: "A subcomponent computes an output, and no constraint outside it depends on that output.",
		Advice:  "If the output is the result of a check, constrain it, as in check.out === 1.",
	}, {
		Name:    IneffectiveRangeCheck,
		Title:   "Range check that restricts nothing",
		Meaning: "A value is taken apart into binary digits, but every value passes, or the value is tied to nothing.",
		Advice:  "Use fewer bits than the prime has, constrain each digit to 0 or 1, and pass the value with <==.",
	}, {
		Name:    UnboundedComparison,
		Title:   "Comparison of values that nothing bounds",
		Meaning: "A comparison reads the top bit of a + 2^n - b, so it may take a huge value for a small one.",
		Advice:  "Check the range of both operands before comparing them.",
	}, {
		Name:    ZeroDivisor,
		Title:   "Division by zero in witness code",
		Meaning: "The witness code divides by zero for an input that the constraints accept.",
		Advice:  "Constrain the divisor not to be zero, or give that case its own result and constrain that.",
	}, {
		Name:    Unsatisfiable,
		Title:   "Constraints that contradict each other",
		Meaning: "No witness satisfies all constraints, so nothing can be proved.",
		Advice:  "Look at the constraint that is named, and at the earlier ones on its signals.",
	}}
}
