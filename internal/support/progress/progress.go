// Package progress lets long steps say what they are doing to whoever started them.
package progress

import "context"

type key struct{}

// With returns a context whose steps go to report, which any goroutine may call.
func With(ctx context.Context, report func(step string)) context.Context {
	return context.WithValue(ctx, key{}, report)
}

// Step announces what is being done from now on, such as "optimizing".
func Step(ctx context.Context, step string) {
	if report, wanted := ctx.Value(key{}).(func(string)); wanted {
		report(step)
	}
}
