package eval

// firstReleaseFaults are the faults that the evaluator of the first release had. Keys that were made then fit only
// the rows that were made then, so each fault can be repeated. lower/firstrelease.go checks that no constraint
// of the circuit at hand is lost by that.
type firstReleaseFaults struct {
	// losesRestrictions makes no ties. So folding can lose the restriction of an op that can fail. Here nothing
	// is left that keeps %x from being 0:
	//
	//	%q = felt.div %one, %x
	//	%r = arith.select %true, %y, %q
	//	constrain.eq %r, %z
	losesRestrictions bool

	// runsDerivedFunctions lets a call run a function that is marked llzk.derived, and not the @product that it
	// was derived from. So the constraints that the author wrote may be skipped:
	//
	//	function.def @product(...) { ... constrain.eq %a, %b ... }
	//	function.def @constrain(...) attributes {llzk.derived} { function.return }
	runsDerivedFunctions bool

	// countsSpareRoom takes the room that a growing array has to spare for elements of it, where the array is
	// constrained to equal another. That can refuse a good circuit. Where it does not, it gives the same
	// constraints in another number of steps, and steps decide which calls are inlined.
	//
	//	constrain.eq %grown, %other : !array.type<? x !F>, !array.type<? x !F>
	countsSpareRoom bool
}

func faultsToRepeat(opts Options) firstReleaseFaults {
	if !opts.AsFirstReleased {
		return firstReleaseFaults{}
	}
	return firstReleaseFaults{losesRestrictions: true, runsDerivedFunctions: true, countsSpareRoom: true}
}
