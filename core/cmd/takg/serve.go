package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path"
	"time"

	"example.com/takg/core/api"
	"example.com/takg/site"
)

// originFlag opens the HTTP API to other sites' pages.
type originFlag struct {
	AllowOrigin []string `placeholder:"URL" help:"Let pages from this origin call the API, or * for any."`
}

type serveCommand struct {
	modelFlag
	Addr string `placeholder:"HOST:PORT" help:"Where to listen. The default is 127.0.0.1:8080, or a free port if that is taken."`
	originFlag
	AllowHost []string `placeholder:"NAME" help:"On loopback, also answer to this host name, as behind a proxy."`
}

const (
	requestTimeout  = time.Minute
	shutdownTimeout = interruptGrace / 2
)

func (s *serveCommand) Run(ctx context.Context, c *console) error {
	handler, err := s.handler()
	if err != nil {
		return err
	}
	listener, err := s.listen()
	if err != nil {
		return err
	}
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsLoopback() {
		given, _, _ := net.SplitHostPort(s.Addr)
		handler = api.OnlyHosts(append(s.AllowHost, given), handler)
	}
	server := &http.Server{Handler: handler, ReadTimeout: requestTimeout}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	fmt.Fprintf(c.out, "Serving on http://%s/\n", address)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if errors.Is(server.Shutdown(grace), context.DeadlineExceeded) {
		return server.Close()
	}
	return nil
}

// handler gives the page its files, and the API every other request.
func (s *serveCommand) handler() (http.Handler, error) {
	origins, err := api.ParseOrigins(s.AllowOrigin)
	if err != nil {
		return nil, err
	}
	m, file, err := s.openFile()
	if err != nil {
		return nil, err
	}
	page, err := site.Handler(file)
	if err != nil {
		return nil, err
	}
	answers := api.NewHandler(m, api.Options{Origins: origins})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" || path.Ext(r.URL.Path) != "" {
			page.ServeHTTP(w, r)
		} else {
			answers.ServeHTTP(w, r)
		}
	}), nil
}

func (s *serveCommand) listen() (net.Listener, error) {
	if s.Addr != "" {
		return net.Listen("tcp", s.Addr)
	}
	if listener, err := net.Listen("tcp", "127.0.0.1:8080"); err == nil {
		return listener, nil
	}
	return net.Listen("tcp", "127.0.0.1:0")
}
