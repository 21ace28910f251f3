package build

import (
	"math/bits"

	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// A memory is a set of kinds of mutable memory. A write to one kind leaves loads
// from the others valid, and the objects borrowed from them alive.
//
// Ownership is decided here, while building, and not by a later pass: whether a
// reference is owned decides whether dropping it can run code, and so which loads and guards survive.
type memory uint32

const (
	lengths memory = 1 << iota // sizes and item pointers of containers
	items                      // of lists and bytearrays, and iterators' positions
	cells
	// structure is all that only a call changes: types, functions, dictionaries, and what keeps a tuple alive.
	structure
	// Attributes of instances are spread over several kinds by their place, and globals by their name.
	firstAttribute

	attributeKinds = 8
	bindingKinds   = 13
	memoryKinds    = 4 + attributeKinds + bindingKinds

	everything memory = 1<<memoryKinds - 1
	// named is all that a dictionary with strings for keys may stand for.
	named = everything &^ (lengths | items | structure)
	// variables lends what a resident local holds. It has no epoch.
	variables memory = 1 << memoryKinds
)

func attribute(p place) memory { return firstAttribute << (max(p, -p/8) % attributeKinds) }

func binding(name int64) memory { return firstAttribute << (attributeKinds + name>>4%bindingKinds) }

func (s *state) epoch(kind memory) ir.Epoch { return s.epochs[bits.TrailingZeros32(uint32(kind))] }

// read loads a word of mutable memory.
func (b *builder) read(kind memory, base *ir.Value, offset int64) *ir.Value {
	return b.Read(ir.W64, ir.At(base, offset), b.epoch(kind))
}

// fixed loads a word that never changes.
func (b *builder) fixed(base *ir.Value, offset int64) *ir.Value {
	return b.Read(ir.W64, ir.At(base, offset), ir.Immutable)
}

// forget ends the current epoch of some kinds of memory.
func (b *builder) forget(kinds memory) {
	if kinds != 0 {
		b.hasEffect()
	}
	for i := range b.epochs {
		if kinds>>i&1 != 0 {
			b.lastEpoch++
			b.epochs[i] = b.lastEpoch
		}
	}
}

// secure takes a reference to everything borrowed from some kinds of memory.
func (b *builder) secure(kinds memory) {
	b.each(func(v *value) {
		if v.lenders&kinds != 0 {
			b.own(v)
		}
	})
}

// change prepares for a write.
func (b *builder) change(kinds memory) {
	b.secure(kinds)
	b.forget(kinds)
}

func (b *builder) unlessNull(v *value, do func()) {
	if v.maybeNull {
		b.If(v.ref, do)
	} else {
		do()
	}
}

func (b *builder) own(v *value) {
	if !v.owned && !v.immortal {
		b.unlessNull(v, func() { b.Incref(v.ref) })
		v.owned, v.lenders = true, 0
	}
}

// give returns a reference that the instruction hands on. The caller then releases the slot that held v.
func (b *builder) give(v *value) *ir.Value {
	ref := b.object(v)
	if v.owned && v.holders <= 1 {
		v.owned = false
	} else if v.form != null && !v.immortal {
		b.unlessNull(v, func() { b.Incref(ref) })
	}
	return ref
}

// contents is give for a frame's slot.
func (b *builder) contents(v *value) *ir.Value {
	switch ref := b.give(v); {
	case v.form == null:
		return b.EmptySlot()
	case v.maybeNull:
		return b.XContents(ref)
	default:
		return b.Contents(ref)
	}
}

// discard releases a reference that the instruction has displaced.
func (b *builder) discard(ref *ir.Value, maybeNull bool) {
	b.dropped = append(b.dropped, &value{ref: ref, owned: true, maybeNull: maybeNull})
}

// settle finishes an instruction, with the state as it is at the target.
func (b *builder) settle(target int, site *profile.Site) {
	b.recheckFrames(target)
	for len(b.dropped) > 0 {
		v := b.dropped[0]
		switch {
		case v.typ.isLeaf():
			b.unlessNull(v, func() { b.Decref(v.ref) })
		case b.Profiling || b.Cautious || b.unsettled || site.Has(profile.Freed):
			b.dropped = b.dropped[1:]
			b.free(v, site)
			b.recheckFrames(target)
			continue
		default:
			b.unlessNull(v, func() {
				b.Checked(ir.OpDecrefQuiet, ir.Void, b.exitAt(target, native.Resume, Exit{Site: site, Reason: Frees}), v.ref)
			})
		}
		b.dropped = b.dropped[1:]
	}
	b.dropped, b.called, b.unsettled = nil, false, false
}

// free releases an object in a way that may run any code.
func (b *builder) free(v *value, site *profile.Site) {
	switch {
	case b.Profiling:
		b.call(quiet, b.Address(helpers.ReleaseProfiled), v.ref, b.Const(int64(region.NewSite(b.Record, b.in.offset, 0))))
	case site.Has(profile.Finalized):
		b.api(opaque, "Py_DecRef", v.ref)
	default:
		b.prepare(quiet)
		b.unlessNull(v, func() { b.Decref(v.ref) })
	}
}

// staysResident reports whether the unit writes a variable through to its frame.
// Profiling code does with all, so it needs no phis for them.
func (b *builder) staysResident(local int) bool {
	return b.level == 0 && (b.Profiling || b.minor[local])
}

// takeResident returns the frame's reference to a variable. The caller must overwrite the slot.
func (b *builder) takeResident(local int) *value {
	b.each(func(v *value) {
		if v.lenders&variables != 0 && (v.home == 0 || v.home == local+1) {
			b.own(v)
		}
	})
	v := b.owned(b.Take(b.resident(local)))
	v.maybeNull = true
	return hold(v)
}

// evict takes a resident variable out of the frame.
func (b *builder) evict(local int) {
	if root := &b.frames[0]; root.locals[local] == nil {
		root.locals[local] = b.takeResident(local)
		b.Write(ir.W64, b.slot(b.frame, local), b.EmptySlot())
	}
}

// resident loads the contents of a resident variable.
func (b *builder) resident(local int) *ir.Value {
	if b.Profiling || b.Request.Program.minor[local] {
		return b.Read(ir.W64, b.slot(b.frame, local), ir.Volatile)
	}
	return b.Read(ir.W64, b.slot(b.frame, local), ir.Immutable)
}
