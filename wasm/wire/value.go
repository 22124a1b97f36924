package wire

import (
	"reflect"
	"slices"
	"strings"
)

// What follows the first word of a Value.
const (
	kindNull = iota
	kindBool
	kindNumber
	kindText
	kindList   // a length, then values
	kindObject // a length, then keys and values in turn
)

// Value writes plain data so that JavaScript sees what encoding/json would give
// it, without the 245 KB of that package. It suits any answer that is not hot.
// Structs need json tags, whose only option is omitempty, and maps need string keys.
func (r *Reply) Value(value any) { r.value(reflect.ValueOf(value)) }

func (r *Reply) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Invalid:
		r.Int(kindNull)
	case reflect.Pointer, reflect.Interface:
		r.value(v.Elem())
	case reflect.Bool:
		r.Int(kindBool)
		r.Bool(v.Bool())
	case reflect.String:
		r.Int(kindText)
		r.Text(v.String())
	case reflect.Slice:
		r.Int(kindList)
		r.Int(v.Len())
		for i := range v.Len() {
			r.value(v.Index(i))
		}
	case reflect.Map:
		r.mapValue(v)
	case reflect.Struct:
		r.Int(kindObject)
		length := len(r.Words)
		r.Int(0)
		count := r.fields(v)
		r.Words[length] = float64(count)
	case reflect.Float64:
		r.Int(kindNumber)
		r.Float(v.Float())
	default:
		r.Int(kindNumber)
		r.Float(v.Convert(reflect.TypeFor[float64]()).Float())
	}
}

func (r *Reply) mapValue(v reflect.Value) {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	r.Int(kindObject)
	r.Int(len(keys))
	for _, key := range keys {
		r.Text(key.String())
		r.value(v.MapIndex(key))
	}
}

// fields writes a struct's keys and values, and counts them.
func (r *Reply) fields(v reflect.Value) (count int) {
	for i, tag := range tagsOf(v.Type()) {
		if field := v.Field(i); tag.embedded {
			count += r.fields(field)
		} else if tag.key != "" && tag.key != "-" && (!tag.omitEmpty || !isEmpty(field)) {
			r.Text(tag.key)
			r.value(field)
			count++
		}
	}
	return count
}

type tag struct {
	key                 string
	embedded, omitEmpty bool
}

// knownTags spares each value the parsing of its type's tags. A module has one goroutine.
var knownTags = map[reflect.Type][]tag{}

func tagsOf(t reflect.Type) []tag {
	tags, found := knownTags[t]
	if !found {
		for field := range t.Fields() {
			key, option, _ := strings.Cut(field.Tag.Get("json"), ",")
			tags = append(tags, tag{key, field.Anonymous, option == "omitempty"})
		}
		knownTags[t] = tags
	}
	return tags
}

// isEmpty knows the kinds that results leave out. Value.IsZero would link much more of reflect.
func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Bool:
		return !v.Bool()
	case reflect.String, reflect.Slice, reflect.Map:
		return v.Len() == 0
	default:
		return false
	}
}
