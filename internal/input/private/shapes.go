package private

import (
	"regexp"
	"strings"
)

var (
	emailAddress = regexp.MustCompile(`(?i)[^\s@](@|%40| ?[\[(]at[\])] ?)[^\s@]+(\.| ?[\[(]dot[\])] ?)\pL{2}`)
	// Keys that say what they are: of Stripe, OpenAI, AWS, GitHub, GitLab, Slack and Google, a JWT, PEM, a password's hash, or "password: …".
	namedSecret = regexp.MustCompile(`\b([srp]k_(live|test)_\w{4}|whsec_\w{4}|sk-[\w-]{16}|A[KS]IA[A-Z\d]{12}|gh[pousr]_\w{12}|github_pat_|glpat-|xox[a-z]-|AIza[\w-]{20}|eyJ[\w-]{8,}\.)` +
		`|-----BEGIN|^\$(2[aby]|argon2\w*|[156])\$|(?i:\b(password|passwort|passwd|pwd|pw|passcode|secret|token|api[ _-]?key|pin) ?[:=] ?\S*[\d_!$%]|\bbearer \S{16})`)
)

func isAddress(value string) bool {
	return strings.Contains(value, "://") || strings.HasPrefix(value, "www.") || strings.Contains(value, " www.") ||
		(strings.ContainsAny(value, "@%") || strings.Contains(value, "at]") || strings.Contains(value, "at)")) && emailAddress.MatchString(value)
}

// isSecret recognises a key by its prefix, or else by being long and random.
func isSecret(value string, isCode bool) bool {
	const shortestKey, fewestChanges = 20, 7
	isLong, run, changes, last := false, 0, 0, byte(0)
	for _, c := range []byte(value) {
		var class byte
		switch {
		case c <= ' ' || c > '~' || c == ',':
			run, changes, last = 0, 0, 0
			continue
		case 'a' <= c && c <= 'z':
			class = 'a'
		case 'A' <= c && c <= 'Z':
			class = 'A'
		case isDigit(c):
			class = '0'
		}
		if class != 0 && last != 0 && class != last && (last != 'A' || class != 'a') {
			changes++
		}
		if run, last = run+1, class; run >= shortestKey && changes >= fewestChanges && !isCode {
			return true
		}
		isLong = isLong || run >= shortestKey/2+6
	}
	return (isLong || strings.ContainsAny(value, ":=_$") || strings.Contains(value, "--")) && namedSecret.MatchString(value)
}

func isDigit(c byte) bool { return c-'0' < 10 }

// HasDigit reports whether a value has a digit, of the usual width or a full one.
func HasDigit(value string) bool {
	return strings.ContainsFunc(value, func(r rune) bool { return '0' <= r && r <= '9' || '０' <= r && r <= '９' })
}
