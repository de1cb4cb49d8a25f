package sandbox

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// A message lists its fields to a codec, in one order for both directions.
// Reflection would add to the launcher's memory, and so to every program's.
type message interface{ fields(*codec) }

type request struct {
	Command
	confined, hasStdin, hasStdout bool
}

func (r *request) fields(c *codec) {
	c.lists(&r.Args, &r.Env, &r.Access.Read, &r.Access.Write)
	c.texts(&r.Dir, &r.StdoutDir)
	numbers(c, &r.Limits.CPU, &r.Limits.Wall)
	numbers(c, &r.Limits.Memory, &r.Limits.Output)
	c.flags(&r.Access.ReadAll, &r.IgnoreSIGPIPE, &r.GiveStdout, &r.Explain, &r.confined, &r.hasStdin, &r.hasStdout)
}

type reply struct {
	Result
	// failure is the text of an error, and errno the number behind it.
	failure string
	errno   unix.Errno
}

func (r *reply) fields(c *codec) {
	ended := r.Ended.UnixNano()
	numbers(c, &r.Status)
	numbers(c, &r.ExitCode)
	numbers(c, &r.errno)
	numbers(c, &r.CPU, &r.Wall, &r.Waited)
	numbers(c, &r.Memory, &r.Requested, &ended)
	c.texts(&r.Signal, &r.Denied, &r.Log, &r.failure)
	r.Ended = time.Unix(0, ended)
}

func failed(err error) reply {
	errno, _ := errors.AsType[unix.Errno](err)
	return reply{failure: err.Error(), errno: errno}
}

func (r *reply) err() error {
	switch {
	case r.failure == "":
		return nil
	case r.errno == 0:
		return errors.New(r.failure)
	}
	// The number is there for errors.Is; the text already names it.
	return fmt.Errorf("%s%.0w", r.failure, r.errno)
}

// A codec trusts its data, since both ends are the same binary.
type codec struct {
	data     []byte
	decoding bool
}

func numbers[T ~int | ~int64 | ~uint8 | ~uintptr](c *codec, values ...*T) {
	for _, value := range values {
		if c.decoding {
			decoded, size := binary.Varint(c.data)
			*value, c.data = T(decoded), c.data[size:]
		} else {
			c.data = binary.AppendVarint(c.data, int64(*value))
		}
	}
}

func (c *codec) flags(values ...*bool) {
	for _, value := range values {
		bit := 0
		if *value {
			bit = 1
		}
		numbers(c, &bit)
		*value = bit == 1
	}
}

func (c *codec) texts(values ...*string) {
	for _, value := range values {
		size := len(*value)
		numbers(c, &size)
		if c.decoding {
			*value, c.data = string(c.data[:size]), c.data[size:]
		} else {
			c.data = append(c.data, *value...)
		}
	}
}

func (c *codec) lists(values ...*[]string) {
	for _, value := range values {
		size := len(*value)
		numbers(c, &size)
		if c.decoding {
			*value = make([]string, size)
		}
		for i := range *value {
			c.texts(&(*value)[i])
		}
	}
}

const headerSize = 4

// A wire is one end of a socket on which the two sides take turns, so a read
// never reaches into the next message.
type wire struct {
	socket int
	buffer []byte
}

func (w *wire) send(m message, files []int) error {
	c := codec{data: append(w.buffer[:0], make([]byte, headerSize)...)}
	m.fields(&c)
	w.buffer = c.data
	binary.LittleEndian.PutUint32(c.data, uint32(len(c.data)-headerSize))
	var rights []byte
	if len(files) > 0 {
		rights = unix.UnixRights(files...)
	}
	for len(c.data) > 0 {
		sent, err := uninterrupted(func() (int, error) { return unix.SendmsgN(w.socket, c.data, rights, nil, 0) })
		if err != nil {
			return err
		}
		c.data, rights = c.data[sent:], nil
	}
	return nil
}

func (w *wire) receive(m message) (files []int, err error) {
	rights, data := make([]byte, unix.CmsgSpace(2*4)), w.buffer[:0]
	for len(data) < headerSize || len(data) < headerSize+int(binary.LittleEndian.Uint32(data)) {
		data = slices.Grow(data, 2<<10)
		var rightsSize int
		size, err := uninterrupted(func() (size int, err error) {
			size, rightsSize, _, _, err = unix.Recvmsg(w.socket, data[len(data):cap(data)], rights, 0)
			return size, err
		})
		if err != nil {
			return nil, err
		}
		if size == 0 {
			return nil, io.ErrUnexpectedEOF
		}
		if controls, _ := unix.ParseSocketControlMessage(rights[:rightsSize]); len(controls) > 0 {
			if files, err = unix.ParseUnixRights(&controls[0]); err != nil {
				return nil, err
			}
		}
		data = data[:len(data)+size]
	}
	w.buffer = data
	m.fields(&codec{data[headerSize:], true})
	return files, nil
}

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
