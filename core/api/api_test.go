package api

import (
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/takg/core/model"
)

// The handler's answers are tested in jsbridge/test/http.test.ts, natively and in workerd.

func TestParseOrigins(t *testing.T) {
	got, err := ParseOrigins([]string{"HTTPS://App.Example:443/", "http://localhost:5173", "*"})
	if want := (Origins{"https://app.example", "http://localhost:5173", "*"}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	for _, bad := range []string{"", "app.example", "https://app.example/page", "https://*.example", "null", "https://a b"} {
		if _, err := ParseOrigins([]string{bad}); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestOnlyHosts(t *testing.T) {
	handler := OnlyHosts([]string{"Shop.example"}, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	for host, want := range map[string]int{
		"127.0.0.1:8080": 200, "[::1]:8080": 200, "localhost": 200, "app.localhost:1": 200, "shop.example:8080": 200,
		"other.example:8080": 403, "notlocalhost": 403, "localhost.other.example": 403,
	} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, &http.Request{Host: host})
		if response.Code != want {
			t.Errorf("%s: status %d, want %d", host, response.Code, want)
		}
	}
}

func TestNamedValuesReadAsJavaScriptWritesThem(t *testing.T) {
	var request predictRequest
	if err := decode([]byte(`{"where": {"year": [2008.0, 2e3, true], "id": 9007199254740993}}`), &request); err != nil {
		t.Fatal(err)
	}
	got, err := namedValues(request.Where, "where")
	if want := map[string][]string{"year": {"2008", "2000", "true"}, "id": {"9007199254740993"}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestAPanicIsAnErrorThatRepeatsNothing(t *testing.T) {
	handler := Handler{options: Options{MaxBody: 100}, routes: map[string]route{
		"/predict": {[]string{http.MethodPost}, func(_ *model.Session, body []byte) (any, error) { panic(string(body)) }},
	}}
	handler.sessions.New = func() any { return new(model.Session) }
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/predict", strings.NewReader("private")))
	if want := `{"code":"crashed","error":"takg failed on this request"}` + "\n"; response.Code != 500 || response.Body.String() != want {
		t.Errorf("status %d, body %s", response.Code, response.Body)
	}
}
