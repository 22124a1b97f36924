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
		r.object(mapEntries(v))
	case reflect.Struct:
		r.object(appendFields(nil, v))
	default:
		r.Int(kindNumber)
		r.Float(v.Convert(reflect.TypeFor[float64]()).Float())
	}
}

type entry struct {
	key   string
	value reflect.Value
}

func (r *Reply) object(entries []entry) {
	r.Int(kindObject)
	r.Int(len(entries))
	for _, e := range entries {
		r.Text(e.key)
		r.value(e.value)
	}
}

func mapEntries(v reflect.Value) []entry {
	var entries []entry
	for _, key := range v.MapKeys() {
		entries = append(entries, entry{key.String(), v.MapIndex(key)})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	return entries
}

func appendFields(entries []entry, v reflect.Value) []entry {
	for i := range v.NumField() {
		field := v.Type().Field(i)
		key, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous {
			entries = appendFields(entries, v.Field(i))
		} else if key != "" && key != "-" && (option != "omitempty" || !isEmpty(v.Field(i))) {
			entries = append(entries, entry{key, v.Field(i)})
		}
	}
	return entries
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
