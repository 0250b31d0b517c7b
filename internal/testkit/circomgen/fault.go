package circomgen

import "strings"

// A Fault is one kind of mistake for which circom refuses a program.
type Fault struct {
	Name string
	// Reason is a part of the error that llzkc must give.
	Reason string

	// code goes into main. In it, $S stands for a signal, $Q for a quadratic expression and $K for a known one.
	code string
	// definitions go before all others.
	definitions string
}

func (g *generator) plant(fault *Fault) {
	replacer := strings.NewReplacer("$S", g.signal(), "$Q", g.expression(quadratic), "$K", g.expression(known))
	g.line("%s", replacer.Replace(fault.code))
}

// Faults returns all kinds.
func Faults() []Fault {
	const (
		pair   = "template Pair() { signal input a, b; signal hidden <== a * b; signal output out <== hidden; }"
		sized  = "template Sized(n) { signal input in; signal output out <== in * n; }"
		tagged = "template Tagged() { signal input {bits} in; signal output out <== in; }"
		valued = "template Valued() { signal input {bits} in; signal output out <== in * in.bits; }"
		buses  = "bus Point() { signal x, y; } bus Size() { signal x, y; }"
	)
	return []Fault{
		{"cubic", "not quadratic", "signal bad <== $S * $S * $S + $Q;", ""},
		{"two products", "not quadratic", "$S * $S === $S * ($S + $K);", ""},
		{"division by a signal", "not quadratic", "signal bad <== $Q / $S;", ""},
		{"comparison in a constraint", "not quadratic", "signal bad <== $S < $K;", ""},
		{"choice in a constraint", "not quadratic", "signal bad <== $S ? 1 : $Q;", ""},
		{"variable of a branch in a constraint", "not quadratic", "var v = 1; if ($S) { v = 2; } signal bad <== v;", ""},
		{"variable of a loop in a constraint", "not quadratic", "var v; while (v < $S % 3) { v++; } signal bad <== v;", ""},
		{"constraint in an unknown branch", "depends on signals", "if ($S == $K) { $S === $Q; }", ""},
		{"constraint in an unknown loop", "depends on signals", "for (var i = 0; i < $S; i++) { $S === i; }", ""},
		{"unknown index in a constraint", "must be known at compile time", "signal bad[2]; bad[$S] <== $Q;", ""},
		{"signal in an unknown loop", "could be assigned twice", "signal bad; for (var i = 0; i < $S; i++) { bad <-- i; }", ""},
		{"signal assigned twice", "bad is assigned twice", "signal bad <== $Q; bad <-- $Q;", ""},
		{"element assigned twice", "bad[0] is assigned twice", `signal bad[2]; for (var i = 0; i < 2; i++) { bad[i \ 2] <== $Q; }`, ""},
		{"signal assigned after a branch", "bad is assigned twice", "signal bad; if ($S) { bad <-- 1; } bad <== $Q;", ""},
		{"signal read too early", "read before it is assigned", "signal bad; signal copy <== bad + $S; bad <== 1;", ""},
		{"input assigned", "is an input", "signal input bad; bad <== $Q;", ""},
		{"signal assigned with =", "is a signal", "signal bad; bad = $Q;", ""},
		{"variable assigned with <==", "is a variable", "var bad; bad <== $Q;", ""},
		{"signal in a loop", "cannot be declared in a loop", "for (var i = 0; i < 2; i++) { signal bad; }", ""},
		{"signal in an unknown branch", "depends on signals", "if ($S) { signal bad; }", ""},
		{"unknown size", "must be known at compile time", "var bad[$S];", ""},
		{"size that changes", "in an earlier round", "for (var i = 1; i < 3; i++) { var bad[i]; }", ""},
		{"index too large", "outside a dimension", "var bad[2]; bad[2 + $K % 5] = 1;", ""},
		{"negative index", "outside a dimension", "signal bad[2]; bad[-1] <== $Q;", ""},
		{"too many indices", "dimension", "var bad[2]; bad[0][0] = $K;", ""},
		{"array of the wrong size", "is assigned to bad", "signal bad[3] <== [$S, $Q];", ""},
		{"constraint on unequal arrays", "but the right side is", "[$S, $S] === [$S, $S, $Q];", ""},
		{"array as an operand", "single value", "var bad[2]; var sum = bad + $K;", ""},
		{"division by zero", "divides by zero", "var bad = $K / 0;", ""},
		{"integer division by zero", "divides by zero", `var bad = $K \ (n - n);`, ""},
		{"false assertion", "assertion is false", "assert($K % 4 == 4);", ""},
		{"undeclared name", "is not declared", "var bad = nowhere + $K;", ""},
		{"name past its block", "is not visible", "{ var inner = $K; } var bad = inner;", ""},
		{"variable declared twice", "declared twice", "var bad; var bad;", ""},
		{"return in a template", "cannot return", "return $K;", ""},
		{"tuple of the wrong length", "the left side takes", "var a, b; (a, b) = (1, 2, $K);", ""},
		{"missing semicolon", ";", "var bad = $K var next;", ""},

		{"missing input", "bad.b is never assigned", "component bad = Pair(); bad.a <== $Q;", pair},
		{"output read too early", "read before bad.b", "component bad = Pair(); bad.a <== $Q; bad.b <== bad.out;", pair},
		{"input of a child assigned twice", "bad.a is assigned twice", "component bad = Pair(); bad.a <== $Q; bad.a <== $S;", pair},
		{"output of a child assigned", "is an output", "component bad = Pair(); bad.a <== 1; bad.b <== $Q; bad.out <== $S;", pair},
		{"private signal", "is private", "component bad = Pair(); bad.a <== 1; bad.b <== $Q; _ <== bad.hidden;", pair},
		{"component made twice", "made twice", "component bad = Pair(); bad = Pair();", pair},
		{"component not made", "has not been made", "component bad[2]; bad[0] = Pair(); bad[1].a <== $Q;", pair},
		{"component in an unknown branch", "depends on signals", "component bad; if ($S) { bad = Pair(); }", pair},
		{"anonymous operand", "cannot stand here", "signal bad <== 1 + Pair()($S, $Q);", pair},
		{"anonymous with too few inputs", "2 inputs", "signal bad <== Pair()($Q);", pair},
		{"anonymous assigned with <--", "cannot be assigned with <--", "signal bad <-- Pair()($S, $Q);", pair},
		{"unknown argument", "must be known at compile time", "signal bad <== Sized($S)($Q);", sized},
		{"too many arguments", "takes 1 argument", "signal bad <== Sized(1, $K)($Q);", sized},

		{"missing tag", "needs the tag bits", "signal bad <== Tagged()($Q);", tagged},
		{"tag lost by <--", "needs the tag bits", "signal {bits} a <== $Q; signal b <-- a; _ <== Tagged()(b);", tagged},
		{"tag without a value", "has no value", "signal {bits} bad <== $S + 1; _ <== Valued()(bad);", valued},
		{"tag set too late", "is set after", "signal {bits} bad <== $Q; bad.bits = $K;", ""},
		{"unknown tag value", "known at compile time", "signal {bits} bad; bad.bits = $S;", ""},

		{"buses of different types", "Size", "Point() p; p.x <== $Q; p.y <== 1; Size() bad <== p;", buses},
		{"missing field", "field", "Point() bad; bad.z <== $Q;", buses},

		{"constraint in a function", "cannot stand in a function", "var bad = same($S);", "function same(x) { x === 1; return x; }"},
		{"function without a return", "without a return", "var bad = half($K);", "function half(x) { if (x) { return 1; } }"},
		{"size from a parameter", "must be constant", "var bad = room(2);", "function room(n) { var a[n]; return a[0]; }"},
	}
}
