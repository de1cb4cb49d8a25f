package program

import (
	"bytes"
	"testing"
)

func FuzzClassFile(f *testing.F) {
	f.Add([]byte("\xca\xfe\xba\xbe\x00\x00\x00\x3d\x00\x03\x01\x00\x04main\x01\x00\x16([Ljava/lang/String;)V\x00\x21\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x09\x00\x01\x00\x02\x00\x00"))
	f.Fuzz(func(t *testing.T, class []byte) {
		if hasMain(class) && !bytes.Contains(class, []byte("main")) {
			t.Error("a class that never says main has one")
		}
	})
}
