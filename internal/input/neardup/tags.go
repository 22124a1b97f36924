package neardup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What mail programs and help desks put before a text, in several languages.
var (
	replyWords = strings.Fields("re fw fwd fyi aw wg tr rv sv vs vb enc res rif antw doorst odp pd ynt отв ответ 回复 回覆 答复 转发 轉寄 返信 転送 답장 전달 " +
		"rt reply forward forwarded copy duplicate reminder update urgent subject betreff objet asunto")
	ticketWords  = strings.Fields("ticket case issue request order ref reference id no nr message msg copy review vorgang anfrage dossier caso")
	headerWords  = strings.Fields("from to cc date sent von an datum gesendet de à envoyé para fecha enviado 发件人 收件人")
	wroteWords   = strings.Fields("wrote writes schrieb écrit escribió scritto escreveu schreef skrev napisał написал 写道")
	forwardWords = strings.Fields("original forwarded ursprüngliche weitergeleitete origine transféré reenviado inoltrato 原始邮件")
)

// longestTag is the length in bytes of "[Support ticket 2024-000123, 10:22]" and its like.
const longestTag = 40

// withoutTags removes "Re:", "Ticket 12:", "[external]" and their like from the start of a line,
// and a reference such as "(#12)" from its end.
func withoutTags(line string) string {
	const mostTags = 16
	for range mostTags {
		line = strings.TrimLeftFunc(line, func(r rune) bool { return (r|0x20 < 'a' || r > 'z') && strings.ContainsRune("> \t-–—|:", r) })
		rest := line[tagLength(line):]
		if len(rest) == len(line) || rest == "" {
			break
		}
		line = rest
	}
	from := max(0, len(line)-longestTag)
	if at := strings.LastIndexAny(line[from:], "[(#"); at >= 0 && from+at > 0 {
		if tag := line[from+at:]; strings.ContainsAny(tag, digits) && isReference(fields(tag), tag) {
			return withoutNamedEnd(line[:from+at])
		}
	}
	return line
}

// withoutNamedEnd removes the "(ticket " that is left of "(ticket #12)".
func withoutNamedEnd(line string) string {
	line = strings.TrimSpace(line)
	if at := strings.LastIndexAny(line, " [("); at > 0 && slices.Contains(ticketWords, strings.ToLower(line[at+1:])) {
		return line[:at]
	}
	return line
}

// tagLength measures the tag that a line starts with, if any.
func tagLength(line string) int {
	start := line[:min(len(line), longestTag)]
	if end := closedTag(line, start); end > 0 {
		return end
	}
	if end := numberTag(line, start); end > 0 {
		return end
	}
	if first, _, _ := strings.Cut(start, " "); len(first) <= 3 && slices.ContainsFunc([]string{"fyi", "fwd", "rt"}, func(w string) bool { return strings.EqualFold(w, first) }) {
		return len(first)
	}
	const wrote = " wrote: "
	if opening := line[:min(len(line), 3*longestTag+len(wrote))]; strings.Contains(opening, ":") {
		if at := strings.Index(opening, wrote); at >= 0 && isDistinctive(line[at+len(wrote):]) {
			return at + len(wrote)
		}
	}
	return 0
}

// closedTag measures a tag that ends with a colon or a bracket.
func closedTag(line, start string) int {
	at := tagEnd(start)
	if at <= 0 || isClock(line, at) {
		return 0
	}
	mark, width := utf8.DecodeRuneInString(start[at:])
	switch words, rest := fields(start[:at]), line[at+width:]; {
	case len(words) > 0 && slices.Contains(replyWords, words[0]) && len(words) <= 2, isReference(words, start[:at]):
		return at + width
	case mark == ')' && line[0] != '(', mark == ']' && line[0] != '[', strings.HasPrefix(rest, "//"):
	case (len(words) <= 4 || strings.ContainsAny(start[:at], digits)) && isDistinctive(rest): // any short label
		return at + width
	}
	return 0
}

// numberTag measures a tag that ends with a number: "Ticket 12", "SUP-12 |" or "12.".
func numberTag(line, start string) int {
	at := strings.IndexAny(start, digits)
	if at < 0 {
		return 0
	}
	tag := line[:len(line)-len(strings.TrimLeft(line[at:], digits+"-/.:)"))]
	rest, isWhole := strings.CutPrefix(line[len(tag):], " ")
	next, _ := utf8.DecodeRuneInString(rest)
	isSetOff := strings.ContainsRune("-–—|", next) && strings.Count(tag, " ") <= 1 || at == 0 && strings.ContainsAny(tag[len(tag)-1:], ".)")
	if isWhole && (isReference(fields(tag), tag) || isSetOff && isDistinctive(rest)) {
		return len(tag)
	}
	return 0
}

// isDistinctive reports whether a text is so long that two people would not both write it.
func isDistinctive(text string) bool {
	return length(appendWords(make([]word, 0, 32), text[:min(len(text), 2*longestTag)])) >= shortestQuotation
}

// tagEnd finds the first mark that may close a tag, or returns -1.
func tagEnd(start string) int {
	if at := strings.IndexAny(start, ":])"); at >= 0 {
		return at
	}
	return strings.Index(start, "：")
}

const digits = "0123456789"

// isClock reports whether a mark stands between digits, as in 10:22.
func isClock(line string, at int) bool {
	return at+1 < len(line) && strings.Trim(line[at-1:at+2], digits) == ":"
}

// isReference recognises "ticket 12", "#12" and "2024-01-31", but not a model number or a year.
func isReference(words []string, tag string) bool {
	isNamed := len(words) > 0 && slices.Contains(ticketWords, words[0])
	if isNamed {
		words = words[1:]
	}
	isNumber := len(words) > 0 && !slices.ContainsFunc(words, func(w string) bool { return strings.Trim(w, digits) != "" })
	return isNumber && (isNamed || strings.ContainsAny(tag, "#:") || len(words) >= 3)
}

func fields(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// opensQuotation recognises "On Monday, Ann wrote:" and "--- Original Message ---".
func opensQuotation(line string) bool {
	const longest = 200
	hasAny := func(wanted []string) bool {
		return len(line) < longest && slices.ContainsFunc(fields(line), func(w string) bool { return slices.Contains(wanted, w) })
	}
	if strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：") {
		return hasAny(wroteWords) || hasAny(forwardWords[1:])
	}
	return strings.HasPrefix(line, "--") && hasAny(forwardWords)
}

func isMailHeader(line string) bool {
	name, _, found := strings.Cut(line[:min(len(line), longestTag/2)], ":")
	return found && slices.Contains(headerWords, strings.ToLower(strings.Trim(name, "> *")))
}
