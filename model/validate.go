package model

import (
	"errors"
	"fmt"
	"slices"

	"spillway/internal/units"
	"spillway/model/setting"
)

// Validate reports what would make the job's predictions meaningless.
func (j *Job) Validate() error {
	var errs []error
	refuse := func(wrong bool, problem string) {
		if wrong {
			errs = append(errs, errors.New(problem))
		}
	}
	refuse(j.Hadoop < setting.Hadoop1 || j.Hadoop > setting.Hadoop3, "the job's Hadoop must be 1, 2 or 3")
	refuse(!(j.Hardware.DiskBytesPerSecond > 0 && j.Hardware.NetworkBytesPerSecond > 0),
		"the job has no hardware; take one of model.Profiles")
	refuse(j.Costs == Costs{}, "the job has no costs; start from model.DefaultCosts")
	refuse(j.Cluster.Known() && j.Cluster.NodeMemoryMB <= 0, "the cluster's nodes have no memory")
	refuse(slices.ContainsFunc(j.Maps, func(g MapGroup) bool { return !(g.Tasks > 0 && g.Records >= 0 && g.Bytes >= 0) }),
		"a group of maps has no tasks, or a negative size")
	return errors.Join(append(errs, j.FittedAt.Validate())...)
}

// Allows reports why the job cannot be predicted with a setting at a value.
func (j *Job) Allows(k setting.Key, v float64) error {
	switch {
	case v == j.FittedAt.Get(k):
		return nil
	case k == setting.Combiner && !j.Combiner.Known():
		return errors.New("the job has no combiner, so nothing says what one would remove; " +
			"state its keys under combiner: in a scenario file")
	case k == setting.RecordPercent && !k.In(j.Hadoop):
		return fmt.Errorf("only Hadoop 1 reads %s; leave it out, or state that version", k)
	case k == setting.Reducers && !j.FittedAt.Sorts():
		return errors.New("the job is map-only, so nothing says what it would sort; import a run that had reducers")
	case k == setting.SplitBytes && j.LargestMap().InputBytes == 0:
		return errors.New("the maps' input size is not known, so the split size cannot change; " +
			"state input: in a scenario file")
	case k == setting.SplitBytes && v != 0 && v < units.MiB:
		return fmt.Errorf("%s is %.0f bytes; give at least 1m", k, v)
	}
	return k.Check(v)
}

// AllowsAll is [Job.Allows] for several settings.
func (j *Job) AllowsAll(changes setting.Overrides) (err error) {
	for k := range changes.Keys.All() {
		err = errors.Join(err, j.Allows(k, changes.Values.Get(k)))
	}
	return err
}
