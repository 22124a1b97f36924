package api

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// OnlyHosts passes on requests addressed to an IP address, to localhost or to
// one of the names. Without it, any web page could point a name of its own at a
// server on loopback, and read the model (DNS rebinding).
func OnlyHosts(names []string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		_, notAnAddress := netip.ParseAddr(host)
		named := slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, host) })
		if notAnAddress == nil || named || strings.HasSuffix("."+host, ".localhost") {
			next.ServeHTTP(w, r)
			return
		}
		writeError(w, &failure{wrongHost, "this server answers only to localhost; give takg serve --allow-host " + host})
	})
}
