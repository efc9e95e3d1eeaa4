package setting

import (
	"fmt"
	"strings"
)

// A Codec compresses map output.
type Codec int

// Deflate is Hadoop's DefaultCodec. OtherCodec is any class not listed here.
const (
	Deflate Codec = iota
	Gzip
	BZip2
	Snappy
	LZ4
	LZO
	Zstandard
	OtherCodec
)

var codecs = [...]struct{ short, class string }{
	Deflate:    {"deflate", "org.apache.hadoop.io.compress.DefaultCodec"},
	Gzip:       {"gzip", "org.apache.hadoop.io.compress.GzipCodec"},
	BZip2:      {"bzip2", "org.apache.hadoop.io.compress.BZip2Codec"},
	Snappy:     {"snappy", "org.apache.hadoop.io.compress.SnappyCodec"},
	LZ4:        {"lz4", "org.apache.hadoop.io.compress.Lz4Codec"},
	LZO:        {"lzo", "com.hadoop.compression.lzo.LzoCodec"},
	Zstandard:  {"zstd", "org.apache.hadoop.io.compress.ZStandardCodec"},
	OtherCodec: {"other", "other"},
}

// String returns the codec's short name.
func (c Codec) String() string { return codecs[c].short }

// ParseCodec reads a codec's short name or class, with or without its package.
// A qualified class that it does not know is [OtherCodec].
func ParseCodec(text string) (Codec, error) {
	simple := func(class string) string { return class[strings.LastIndex(class, ".")+1:] }
	for c, codec := range codecs {
		if strings.EqualFold(text, codec.short) || strings.EqualFold(simple(text), simple(codec.class)) {
			return Codec(c), nil
		}
	}
	if strings.Contains(text, ".") {
		return OtherCodec, nil
	}
	return 0, fmt.Errorf("%q is not a codec; write snappy, lz4, lzo, zstd, deflate, gzip, bzip2 or a class", text)
}
