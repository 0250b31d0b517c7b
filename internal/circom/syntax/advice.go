package syntax

// This file guesses what the author meant. Each piece of advice is empty, or is made to follow a message.

const circom1 = "circom 1, which llzkc does not read"

// ifCircom1 is the advice for a mistake that circom 1 allowed. Its files have no pragma.
func (p *parser) ifCircom1() string {
	if p.hasPragma {
		return ""
	}
	return "; the file has no pragma, and may be " + circom1
}

func (p *parser) describeToken() string {
	const longest = 30
	spelled := p.spelling(p.token)
	switch {
	case p.at(endOfFile):
		return "the end of the text"
	case p.at(quoted):
		return "a string"
	case len(spelled) > longest:
		spelled = spelled[:longest] + "..."
	}
	return `"` + spelled + `"`
}

// adviceForToken is for a token that cannot stand where it is.
func (p *parser) adviceForToken() string {
	before := p.previous.kind
	switch p.token.kind {
	case rightParen, rightBracket, rightBrace:
		return p.adviceForClosing()
	case assign:
		return "; compare with ==, and note that an assignment is a statement of its own"
	case tripleEqual:
		return "; compare with ==, since === is a statement that makes a constraint"
	case increment:
		return "; ++ and -- are statements of their own, as in i++;"
	case question:
		return "; put a ?: within another one in parentheses"
	case quoted:
		return "; only log and include take strings"
	case dot, leftBracket:
		switch before {
		case number:
			return "; numbers are whole"
		case rightParen, rightBracket:
			return "; only a name can have an index or a field, so give this value one first"
		}
	case operator:
		if before == operator && p.atUnary() {
			return "; put the operand of a unary operator in parentheses, as in -(-a)"
		}
	}
	return ""
}

func (p *parser) adviceForClosing() string {
	switch {
	case p.previous.kind == comma:
		return "; a list cannot end in a comma"
	case p.previous.kind == leftBracket && p.at(rightBracket):
		return "; brackets cannot be empty"
	}
	return ""
}

// failForeignWord fails if a statement starts with a word that other languages or circom 1 have. Such a statement
// looks like the declaration of a bus with that name, so this is for the ones that cannot be.
func (p *parser) failForeignWord(word *Access) {
	switch word.Name {
	case "do":
		p.fail(word.Pos, "circom 2 has no do ... while; write a while loop")
	case "compute":
		p.fail(word.Pos, "a compute block is %s; delete the word", circom1)
	case "break", "continue":
		p.fail(word.Pos, "circom has no %s; change the loop's condition, or use an if", word.Name)
	}
}
