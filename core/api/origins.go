package api

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const anyOrigin = "*"

// Origins are the other sites whose pages may call the API.
type Origins []string

// ParseOrigins reads addresses such as "https://example.com", or "*" for all.
// It writes each as a browser would, since any other spelling would never match.
func ParseOrigins(addresses []string) (Origins, error) {
	var origins Origins
	for _, address := range addresses {
		origin := strings.ToLower(strings.TrimSuffix(address, "/"))
		if origin != anyOrigin {
			parts, err := url.Parse(origin)
			if err != nil || parts.Host == "" || origin != parts.Scheme+"://"+parts.Host || strings.Contains(origin, anyOrigin) {
				return nil, fmt.Errorf("%q is not an origin; write one such as https://example.com, or * for any", address)
			}
			origin = strings.TrimSuffix(origin, defaultPorts[parts.Scheme])
		}
		origins = append(origins, origin)
	}
	return origins, nil
}

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

// admit lets a request's origin read the response, if it is one of these.
func (origins Origins) admit(header http.Header, r *http.Request) bool {
	if len(origins) == 0 {
		return false
	}
	header.Set("Vary", "Origin")
	origin := r.Header.Get("Origin")
	if slices.Contains(origins, anyOrigin) {
		origin = anyOrigin
	} else if !slices.Contains(origins, origin) {
		return false
	}
	header.Set("Access-Control-Allow-Origin", origin)
	return true
}

func preflight(w http.ResponseWriter, methods []string) {
	w.Header().Set("Access-Control-Allow-Methods", strings.Join(methods, ", "))
	w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
	w.Header().Set("Access-Control-Max-Age", "7200")
	w.WriteHeader(http.StatusNoContent)
}
