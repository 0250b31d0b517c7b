package check

// This file checks the types in statements.

import "github.com/llzkc/llzkc/internal/circom/syntax"

func (s *scope) checkBody() {
	walkStatements(s.variant.def.Body, func(stmt syntax.Stmt) {
		s.spend(1, stmt.Start())
		switch stmt := stmt.(type) {
		case *syntax.Declaration:
			s.checkDeclaration(stmt)
		case *syntax.Assignment:
			s.checkAssignment(stmt)
		case *syntax.Constraint:
			s.checkConstraint(stmt)
		case *syntax.If:
			s.requireSingle(stmt.Cond, "a condition")
		case *syntax.Loop:
			s.requireSingle(stmt.Cond, "a condition")
		case *syntax.Assert:
			s.requireSingle(stmt.Cond, "a condition")
		case *syntax.Return:
			s.checkReturn(stmt)
		case *syntax.Log:
			for _, arg := range stmt.Args {
				if arg.Value != nil {
					s.requireSingle(arg.Value, "what is logged")
				}
			}
		}
	})
}

func (s *scope) checkDeclaration(d *syntax.Declaration) {
	if d.Bus != nil {
		s.typeOfCall(d.Bus)
	}
	for _, size := range d.Dims {
		s.requireSingle(size, "the size of an array")
		// In "var n[n]", circom takes the size for the new array.
		itself := firstNode(size, func(n syntax.Node) bool {
			access, isAccess := n.(*syntax.Access)
			return isAccess && access.Name == d.Symbol.Name && len(access.Steps) == 0
		})
		if itself != nil {
			s.refuse(itself.Start(), "the array %s hides the %[1]s in its own size; give it another name",
				d.Symbol.Name)
		}
	}
}

func (s *scope) checkConstraint(stmt *syntax.Constraint) {
	left, right := s.typeOfValue(stmt.Left), s.typeOfValue(stmt.Right)
	if !left.fits(right) {
		s.refuse(stmt.Pos, "both sides of === must have one type, but the left is %s and the right is %s", left, right)
	}
}

func (s *scope) checkReturn(stmt *syntax.Return) {
	given, result := s.typeOf(stmt.Value), valueType{rank: s.variant.resultRank}
	if s.variant.hasResult && !given.fits(result) {
		s.refuse(stmt.Pos, "this returns %s, but another return of %s gives %s; all must have as many dimensions",
			given, s.variant.def.Name, result)
	}
}

func (s *scope) checkAssignment(stmt *syntax.Assignment) {
	for _, value := range flatten(stmt.Value) {
		if anonymous, isAnonymous := value.(*syntax.Anonymous); isAnonymous {
			s.checkInputs(anonymous)
		}
	}
	for _, p := range s.partsOf(stmt) {
		var given valueType
		switch {
		case p.output != nil:
			given = s.typeOfOutput(p.value.(*syntax.Anonymous), p.output)
		case p.makesComponent():
			given = s.typeOf(p.value)
		default:
			given = s.typeOfValue(p.value)
		}
		if p.target != nil {
			s.checkTarget(p.target, stmt.Op, given)
			s.checkFirstValue(p)
		}
	}
}

// checkFirstValue refuses "var a = a + 1". The second a is the new one, also if there is another further out. circom
// has not set it to 0, and takes it for unknown, so a witness would get whatever is in its memory.
func (s *scope) checkFirstValue(p part) {
	if !isInDeclaration(p.target) {
		return
	}
	syntax.Walk(p.value, func(n syntax.Node) bool {
		s.spend(1, n.Start())
		read, isAccess := n.(*syntax.Access)
		// In "var (a, b) = (b, 1)", the variables from the target on have no value.
		if isAccess && read.Symbol.Offset >= p.target.Offset && s.isSingleVariable(read.Symbol) {
			s.faults.Add(read.Pos, "%s is read in its own declaration, where it has no value yet; "+
				"if you mean another %[1]s, give the new one another name", read.Name)
		}
		return true
	})
}

func (s *scope) isSingleVariable(symbol *syntax.Symbol) bool {
	return symbol.Kind == syntax.Variable && s.variant.typeOfSymbol(symbol) == single
}

// checkTarget checks that a value of the given type can be assigned to a target with op.
func (s *scope) checkTarget(target *syntax.Access, op syntax.AssignOp, given valueType) {
	p := s.follow(target)
	name := spelled{target}
	switch {
	case p.isFaulty:
	case p.role == toChildTag:
		s.refuse(target.Pos, "%s is a tag of a component's output, which only that component can set", name)
	case p.role == toSignal && op == syntax.Set:
		s.refuse(target.Pos, "%s is a signal; assign it with <==, or with <-- and a constraint of its own", name)
	case p.role == toOwnTag && op != syntax.Set:
		s.refuse(target.Pos, "%s is a tag; set it with =", name)
	case p.role == toVariable && op != syntax.Set:
		s.refuse(target.Pos, "%s is a variable; assign it with =, or declare it as a signal", name)
	case p.role == toComponent && op != syntax.Set:
		s.refuse(target.Pos, "%s is a component; give it a template with =, or name one of its inputs", name)
	case p.role == toComponent:
		s.checkTemplateOf(target, given)
	case !given.fits(p.valueType):
		s.refuse(target.Pos, "%s is %s, but is assigned %s", name, p.valueType, given).
			Note(target.Symbol.Pos, "%s is declared here", target.Name)
	}
}

func (s *scope) checkTemplateOf(target *syntax.Access, given valueType) {
	switch first := s.variant.made[target.Name]; {
	case given.isFaulty:
	case !given.is(syntax.Template):
		s.refuse(target.Pos, "%s is a component, but is assigned %s; give it only a template and its arguments, "+
			"or declare it as a signal or a variable", spelled{target}, given)
	case given.of != first.Definition:
		s.refuse(target.Pos, "%s is given the template %s here, and %s elsewhere; all components of one name, "+
			"in an array or in branches, must have one template, so give this one a name of its own",
			target.Name, given.of.Name, first.Name).Note(first.Pos, "it is given %s here", first.Name)
	}
}
