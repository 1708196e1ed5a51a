//go:build slow

package slow

const on = true
