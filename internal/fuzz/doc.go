// Package fuzz holds no code. Its tests feed the readers of other packages
// arbitrary bytes, through their exported functions.
package fuzz
