package build

import (
	"slices"

	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/profile"
)

func isPlainKey(t builtin) bool { return t.isLeaf() || t == tupleType }

// keyEffect is the effect of having CPython look a key up in a dictionary or set.
// Even a number can collide with a key whose __eq__ is written in Python.
func keyEffect(key *value) effect {
	if isPlainKey(key.typ) {
		return quiet
	}
	return opaque
}

// comparesInC reports whether hashing a key, and comparing it with others like it, runs no code.
func comparesInC(key *value) bool {
	return key.typ.isLeaf() || key.form == tuple && !slices.ContainsFunc(key.fields, func(v *value) bool { return !v.typ.isLeaf() })
}

// isFindable reports whether find is likely to know a key that was seen under a role.
func (b *builder) isFindable(key *value, role int) bool {
	hashed := func(o *profile.Object) bool { return !b.is(o.Class.Hash, "object.hash") }
	if key.form == object && key.typ != noneType && b.comparesByIdentity(key, role) && !slices.ContainsFunc(b.site.Operand(role).Seen, hashed) {
		return true
	}
	unfit := func(v *value) bool { return v.typ != unknown && v.typ != intType && v.typ != strType || v.huge }
	return b.specializing && (key.typ == tupleType || key.typ != unknown && !unfit(key)) && !slices.ContainsFunc(key.fields, unfit)
}

// inherits reports whether an observed object derives from a list, tuple or dictionary, and its observed method is that type's own.
func (b *builder) inherits(o *profile.Object, from builtin) bool {
	flags := [...]int64{listType: cpython.FlagListSubclass, tupleType: cpython.FlagTupleSubclass, dictType: cpython.FlagDictSubclass}
	found := o.Attribute
	return o.Class.Flags&flags[from] != 0 && found != nil && found.First == b.types[from] &&
		(found.Class.Name == "method_descriptor" || found.Class.Name == "wrapper_descriptor")
}

// keyWord returns a key, or an item of one, as the look-up helpers take it.
func (b *builder) keyWord(v *value) *ir.Value {
	if v.typ != intType || v.raw == nil {
		return b.object(v)
	}
	b.require(b.within(v.raw, helpers.KeyBound-1))
	return helpers.IntKey(b.Emitter, v.raw)
}

// find returns the address of a key's value in a dictionary, or of its entry in a set, or zero.
func (b *builder) find(table *ir.Value, isSet bool, key *value) *ir.Value {
	kind := helpers.Dict
	if isSet {
		kind = helpers.Set
	}
	var found *ir.Value
	switch {
	case key.typ == strType && key.constant != nil && !isSet:
		found = b.findConstant(table, key.ref)
	case key.form == tuple && len(key.fields) <= helpers.MaxKeyItems:
		words := make([]*ir.Value, len(key.fields))
		for i, field := range key.fields {
			words[i] = b.keyWord(field)
		}
		found = b.Query(b.epoch(structure), kind.FindTuple(b.Emitter, len(words)), slices.Insert(words, 0, table)...)
	default:
		found = b.Query(b.epoch(structure), kind.Find(b.Emitter), table, b.keyWord(key))
	}
	b.require(b.Is(found, ir.Ne, helpers.Unsure))
	return found
}

// findConstant is find for a string that is mostly at the same place in each dictionary that a site sees.
func (b *builder) findConstant(dict, key *ir.Value) *ir.Value {
	return helpers.FindWithHint(b.Emitter, dict, key, b.Region(b.cell(cellKey{exit: b.here(0), name: key.Imm}, helpers.HintSize)))
}

// valueAt returns the value at an address in a dictionary, which may be that of a global or an attribute.
func (b *builder) valueAt(address *ir.Value) *value {
	return b.borrowed(b.Load(address, 0), everything)
}

// overwrite replaces the value at an address in a dictionary, which it requires to allow that, and ends the instruction.
func (b *builder) overwrite(dict, address *ir.Value, kinds memory, v *value, operands int) {
	if b.WatcherBits() != 0 {
		b.require(b.Is(b.read(structure, dict, b.DictTag), ir.Disjoint, b.WatcherBits()))
	}
	if !v.typ.isLeaf() {
		// The collector does not know of a dictionary that holds no containers.
		b.require(b.read(structure, dict, cpython.CollectorLink))
	}
	if b.DictVersions() {
		const version = 1 << 12 // above the bits that later versions use for other things
		b.Increase(ir.W64, dict, b.DictTag, version)
	}
	epoch := ir.Volatile
	if kinds&(kinds-1) == 0 && kinds != cells {
		epoch = b.epoch(kinds)
	}
	b.put(kinds, ir.At(address, 0), b.Read(ir.W64, ir.At(address, 0), epoch), v, operands)
}

// storeInDict replaces a key's value if it has one. It goes on with the path on which it has none.
func (b *builder) storeInDict(dict, key, v *value) {
	address := b.find(dict.ref, false, key)
	absent, kinds := b.split(address), cells // any kind makes what valueAt has lent safe
	if key.typ == strType || key.typ == unknown {
		kinds = named
	}
	b.overwrite(dict.ref, address, kinds, v, 3)
	b.done()
	b.resume(absent)
}
