package recommend

import (
	"cmp"
	"math"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
)

// A Reason holds what explains the change of one setting.
type Reason struct {
	Key      setting.Key
	From, To float64
	// Without is the recommendation with this one setting left as it is, and Gain is
	// the share of that cost which the change saves.
	Without *Suggestion
	Gain    float64
	// Alone is the job with only this change, where that is of a container.
	Alone  *model.Prediction
	AsGood model.Interval // see [Result.AsGood]
}

func (r *Result) findReasons() {
	for k := range r.Changed().All() {
		without := r.Recommended.Settings
		reason := Reason{Key: k, From: r.Current.Settings.Get(k), To: without.Get(k)}
		without.Set(k, reason.From)
		if setting.Containers.Has(k) {
			r.Guard.FitAll(&without, r.Followers&r.Changed()&^setting.Keys(k))
			reason.Alone = r.Job.Predict(r.Recommended.Settings.Only(k.Side().Memory()).Apply(r.Current.Settings))
		}
		reason.Without, reason.AsGood = r.gate.predict(without), model.Interval{Low: reason.To, High: reason.To}
		reason.Gain, _ = r.gate.gain(reason.Without, r.Recommended)
		r.Reasons = append(r.Reasons, reason)
	}
	for i := range r.Slices {
		if reason := r.reason(r.Slices[i].Key); reason != nil && !setting.Containers.Has(reason.Key) {
			reason.AsGood = r.AsGood(&r.Slices[i]) // another container would need another heap
		}
	}
}

func (r *Result) reason(k setting.Key) *Reason {
	if i := slices.IndexFunc(r.Reasons, func(reason Reason) bool { return reason.Key == k }); i >= 0 {
		return &r.Reasons[i]
	}
	return nil
}

// AsGood returns the range of a slice that is safe, costs at most 3% more than the
// recommendation on today's data, and keeps half of what changing that setting gains.
func (r *Result) AsGood(slice *sweep.Slice) model.Interval {
	tolerance := model.Indifference
	if reason := r.reason(slice.Key); reason != nil && reason.Without.Hazard == memory.Safe && reason.Gain > 0 {
		tolerance = min(tolerance, reason.Gain/2)
	}
	return slice.AsGood(r.Centre().Settings.Get(slice.Key), tolerance)
}

// MainReason returns the change that matters most; of those that need each other,
// the first. There must be one.
func (r *Result) MainReason() Reason {
	const aboutAsMuch = 0.8
	effect := func(reason Reason) float64 {
		if r.Followers.Has(reason.Key) {
			return -1
		} else if r.Current.Hazard != memory.Safe && reason.Without.Hazard == r.Current.Hazard {
			return math.MaxFloat64 // it removes today's risk
		}
		return math.Abs(reason.Without.Cost - r.Recommended.Cost)
	}
	most := effect(slices.MaxFunc(r.Reasons, func(a, b Reason) int { return cmp.Compare(effect(a), effect(b)) }))
	return r.Reasons[slices.IndexFunc(r.Reasons, func(reason Reason) bool {
		return effect(reason) >= min(most, aboutAsMuch*most)
	})]
}
