package setting

import (
	"strings"
	"testing"
)

func TestSettingsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"io.sort.mb = 256":               "buffer 256 MiB",
		"pSortMB=512m":                   "buffer 512 MiB",
		"BUFFER=1g":                      "buffer 1024 MiB",
		"buffer=1,5 GB":                  "buffer 1536 MiB",
		"buffer=1,024":                   "buffer 1024 MiB",
		"threshold=80%":                  "threshold 0.8",
		"threshold=0,8":                  "threshold 0.8",
		"threshold=0,800":                "threshold 0.8",
		"combiner=No":                    "combiner off",
		"codec=SnappyCodec":              "codec snappy",
		"codec=com.example.FastCodec":    "codec other",
		"map-heap=-Xmx1g -Dx=y -Xmx2g":   "map-heap 2048 MiB",
		"mapreduce.reduce.java.opts=820": "reduce-heap 820 MiB",
		"mapreduce.reduce.memory.totalbytes=16777216": "reduce-memory 16 MiB",
	} {
		var o Overrides
		err := o.Parse(text)
		k := o.Keys.First()
		if err != nil || o.Keys.Len() != 1 || k.Param().Short+" "+k.Display(o.Values.Get(k)) != want {
			t.Errorf("%q: got %v (%v), want %s", text, o, err, want)
		}
	}
}

func TestBadSettingsShowTheRightForm(t *testing.T) {
	for text, want := range map[string]string{
		"buffer=2048":                "at most 2047",
		"factor=1":                   "never finishes",
		"threshold=80":               "write 0.8 or 80%",
		"threshold=0":                "above 0",
		"threshold=NaN":              "not a number",
		"factor=2.5":                 "not a whole number",
		"buffer=1,500g":              "decimals or thousands",
		"buffer=lots":                "write it like 512m",
		"buffer":                     "write it like buffer=100",
		"combiner=maybe":             "true or false",
		"mapreduce.task.io.srot.mb=": "did you mean mapreduce.task.io.sort.mb?",
		"sort.factor=10":             "did you mean mapreduce.task.io.sort.factor?",
		"tez.runtime.io.sort.mb=100": "not a MapReduce job",
		"map-heap=-Dpassword=x":      "these JVM flags hold no heap size",
	} {
		if err := new(Overrides).Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryKeyHasAFieldOfItsOwn(t *testing.T) {
	for k := range AllKeys.All() {
		var zero, s Settings
		if s.Set(k, 1); s.Diff(&zero) != Keys(k) {
			t.Errorf("setting %s changes %v", k, s.Only(s.Diff(&zero)))
		}
	}
}

func FuzzAssignment(f *testing.F) {
	for _, seed := range []string{"buffer=1,5g", "threshold=80%", "map-heap=-Xmx1g", "codec=a.b", "split=1e3k"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var o, again Overrides
		if o.Parse(text) != nil {
			return
		}
		k := o.Keys.First()
		if err := again.Parse(k.String() + "=" + o.Values.Text(k)); err != nil || again.Values != o.Values {
			t.Errorf("%q is %v, which reads back as %v (%v)", text, o, again, err)
		}
	})
}
