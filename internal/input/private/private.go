// Package private recognises what must not be published in a model: ways to reach people,
// account numbers, secrets, staff notes and prose. It judges by a column's header and its values.
package private

import "iter"

// A Kind is a kind of private value, as a plural noun. It is "" for a value that may be published.
type Kind string

// The kinds.
const (
	Addresses Kind = "addresses" // email, postal and web addresses, and phone numbers
	Accounts  Kind = "account numbers"
	Secrets   Kind = "secrets"
	Notes     Kind = "notes"
	Prose     Kind = "prose"
)

// Kinds lists them all.
var Kinds = []Kind{Secrets, Accounts, Addresses, Notes, Prose}

// Value judges one value under a header.
func (h Header) Value(value string) Kind {
	if kind := h.Identifier(value); kind != "" {
		return kind
	}
	if styleOf(value) == sentence {
		return Prose
	}
	return ""
}

// Identifier is Value for a graph that may hold prose.
func (h Header) Identifier(value string) Kind {
	const longest = 4 << 10 // that is searched
	value = value[:min(len(value), longest)]
	switch {
	case h.certain != "":
		return h.certain
	case h.likely != "" && h.fits(value):
		return h.likely
	case isAddress(value):
		return Addresses
	case isSecret(value, h.isCode):
		return Secrets
	case HasDigit(value):
		return numberKind(value, h.isCode)
	}
	return ""
}

// AsTerms is the header of a column that has passed as a whole. If it is called "notes", they are
// lists of terms, as a perfume's are.
func (h Header) AsTerms() Header {
	if h.mayBeTerms {
		return Header{}
	}
	return h
}

// Column judges a whole column, given each cell's values. It goes with a minority of them, since
// the values that look harmless are then likely to be of the same kind.
func (h Header) Column(cells iter.Seq[[]string]) Kind {
	counts, terms := map[Kind]int{}, h.AsTerms()
	var values, private, lists, total int
	for cell := range cells {
		if total++; len(cell) > 1 || len(cell) == 1 && isTermList(cell[0]) {
			lists++
		}
		for _, value := range cell {
			kind := terms.Value(value)
			if kind == "" && len(cell) == 1 && styleOf(value) == phrase {
				kind = Prose
			}
			if values++; kind != "" {
				counts[kind]++
				private++
			}
		}
	}
	if h.mayBeTerms && 2*lists <= total {
		return Notes
	}
	if private == 0 || 3*private < values && 5*counts[h.likely] < values {
		return ""
	}
	most := Kinds[0]
	for _, kind := range Kinds {
		if counts[kind] > counts[most] {
			most = kind
		}
	}
	return most
}
