package kit

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
)

// These read and write eight digits at a time, each in a byte of a word whose
// lowest byte is the first digit.

const eachByte = 0x0101010101010101

var powersOfTen = [8]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

// digitsAt turns the digits among eight bytes into their values.
func digitsAt(text []byte) uint64 { return binary.LittleEndian.Uint64(text) ^ '0'*eachByte }

// nonDigits has the top bit set in the first byte that is no digit, and in none before it.
func nonDigits(word uint64) uint64 { return (word + 0x76*eachByte | word) & (0x80 * eachByte) }

func joinDigits(word uint64) uint64 {
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}

// joinFirst joins fewer than eight digits.
func joinFirst(word uint64, count int) uint64 { return joinDigits(word << 8 << ((56 - 8*count) & 63)) }

// plainIntRoom is how many bytes plainInt looks at.
const plainIntRoom = 25

// plainInt reads a canonical integer of up to 18 digits that a blank follows.
// For anything else its length is 0.
func plainInt(text []byte) (value int64, length int) {
	text = text[:plainIntRoom]
	first := 0
	if text[0] == '-' {
		first = 1
	}
	var magnitude uint64
	end := first
	for ; end <= 17; end += 8 {
		word := digitsAt(text[end:])
		if others := nonDigits(word); others != 0 {
			count := bits.TrailingZeros64(others) >> 3
			magnitude, end = magnitude*powersOfTen[count&7]+joinFirst(word, count), end+count
			break
		}
		magnitude = magnitude*1e8 + joinDigits(word)
	}
	if end == first || end-first >= maxInt64Digits || !allBlanks.has(text[end]) || text[first] == '0' && end > 1 {
		return 0, 0
	}
	return int64(magnitude) * int64(1-2*first), end
}

// appendPositives appends the integers of text that are in [lo, hi], are from 1
// to 15 digits long and lie between spaces, until values is full or another kind
// comes. It is plainInt without a call or a loop for each.
func appendPositives(values []int, text []byte, lo, hi int64) ([]int, []byte) {
	for len(values) < cap(values) && len(text) > 17 && text[0] == ' ' && text[1]-'1' <= 8 {
		head, tail := digitsAt(text[1:9]), digitsAt(text[9:17])
		var value uint64
		var count int
		if others := nonDigits(head); others != 0 {
			count = bits.TrailingZeros64(others) >> 3 & 7
			value = joinFirst(head, count)
		} else if others := nonDigits(tail); others != 0 {
			count = bits.TrailingZeros64(others) >> 3 & 7
			value, count = joinDigits(head)*powersOfTen[count]+joinFirst(tail, count), count+8
		}
		if text[1+count] != ' ' || int64(value) < lo || int64(value) > hi {
			break
		}
		values, text = append(values, int(value)), text[1+count:]
	}
	return values, text
}

// spreadDigits is the reverse of joinDigits, with leading zeros and short of the '0's.
func spreadDigits(value uint64) uint64 {
	word := value/10000 | value%10000<<32
	hundreds := word * 10486 >> 20 & 0x0000007f0000007f
	word = hundreds | (word-100*hundreds)<<16
	tens := word * 103 >> 10 & 0x000f000f000f000f
	return tens | (word-10*tens)<<8
}

// appendInt is [strconv.AppendInt] in base 10. It may write to spare capacity.
func appendInt(text []byte, value int) []byte {
	magnitude := uint64(value)
	if value < 0 {
		magnitude = -magnitude
	}
	if magnitude == 0 || magnitude >= 1e16 {
		return strconv.AppendInt(text, int64(value), 10)
	}
	start := len(text)
	if cap(text)-start < intRoom {
		text = slices.Grow(text, intRoom)
	}
	room, sign := (*[intRoom]byte)(text[start:start+intRoom]), int(uint64(value)>>63)
	room[0] = '-'
	if magnitude < 1e8 {
		return text[:start+sign+putTrimmed(room[sign:], spreadDigits(magnitude))]
	}
	head := magnitude / 1e8
	tail := spreadDigits(magnitude - head*1e8)
	if head > 9 {
		sign += putTrimmed(room[sign:], spreadDigits(head))
	} else {
		room[sign], sign = byte('0'+head), sign+1
	}
	binary.LittleEndian.PutUint64(room[sign:], tail+'0'*eachByte)
	return text[:start+sign+8]
}

// intRoom is more than appendInt writes.
const intRoom = 24

func putTrimmed(room []byte, word uint64) (length int) {
	zeroBits := bits.TrailingZeros64(word) & 56
	binary.LittleEndian.PutUint64(room, (word+'0'*eachByte)>>zeroBits)
	return 8 - zeroBits>>3
}
