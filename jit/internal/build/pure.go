package build

import (
	"errors"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
)

// A function that changes nothing can be run without frames, and on unboxed
// numbers: nothing could look at them. If a guard fails at any depth, the whole
// attempt is dropped and the outermost caller makes an ordinary call instead.
//
// A pure unit takes the function, how much deeper it may recurse, and the arguments.

// ErrImpure means that a function cannot have a pure unit.
var ErrImpure = errors.New("it has effects")

const (
	// Failed is what a pure unit returns to give up. As a real result it only costs the ordinary call.
	Failed = -0x7a5a5a5b

	maxPureArguments = 4
	maxPureDepth     = 1500 // which bounds the native stack that an attempt takes
	// coolingCalls is how many calls skip the attempt after one has failed, so that little is done twice.
	coolingCalls = 1 << 12
)

// A Signature says which arguments and result of a pure unit are unboxed.
type Signature struct {
	arguments [maxPureArguments]builtin
	result    builtin
}

// A Pure is how to call a function's pure unit.
type Pure struct {
	Signature
	// Cell is the position of two words: that of the unit's code, and the calls still to skip.
	Cell int64
}

// watchParameters lets profiling code report what Signature needs.
func (b *builder) watchParameters() {
	for i := 0; b.Profiling && b.mayBePure() && i < b.Code.ArgCount; i++ {
		b.watch(i, b.local(i), 0)
	}
}

func (p *Program) mayBePure() bool {
	const unusual = code.FlagVarArgs | code.FlagVarKeywords
	return !p.loops && !p.isGenerator() && p.Code.Flags&(unusual|code.FlagOptimized) == code.FlagOptimized &&
		p.Code.KwOnlyArgCount == 0 && p.Code.ArgCount <= maxPureArguments && p.locals <= maxVariables
}

// signatureOf derives a function's signature from its profile.
func (b *builder) signatureOf(p *Program) (s Signature) {
	numberType := func(seen []*profile.Object) builtin {
		if len(seen) == 0 || !b.typeOf(seen[0]).isNumber() ||
			slices.ContainsFunc(seen, func(o *profile.Object) bool { return o.Class != seen[0].Class || o.Traits&region.Huge != 0 }) {
			return unknown
		}
		return b.typeOf(seen[0])
	}
	for i := range p.Code.ArgCount {
		s.arguments[i] = numberType(p.Site(p.instrs[p.start()].offset).Operand(i).Seen)
	}
	s.result = numberType(p.Site(returnSite).Operand(0).Seen)
	return s
}

// returnSite is the offset under which all of a function's results are observed. No instruction is at an odd one.
const returnSite = 1

// hasEffect abandons a pure unit.
func (b *builder) hasEffect() {
	if b.Pure != nil {
		panic(ErrImpure)
	}
}

func (b *builder) fromWord(t builtin, word *ir.Value) *value {
	switch t {
	case unknown:
		return b.eternal(unknown, word) // the caller keeps it alive
	case floatType:
		return b.newFloat(b.Unary(ir.OpBits, ir.Float, word))
	}
	return &value{form: number, typ: t, raw: word}
}

// toWord returns a value as a pure unit takes or returns it, or nil if it cannot be of that type.
func (b *builder) toWord(t builtin, v *value, expect func(cond *ir.Value)) *ir.Value {
	switch {
	case t == unknown:
		return b.object(v)
	case v.typ != t && v.typ != unknown:
		return nil
	}
	expect(b.hasType(v, t))
	if v.typ = t; t == floatType {
		expect(b.isNotNaN(b.float(v))) // see mayBeKnownNaN
		return b.Unary(ir.OpBits, ir.Word, b.float(v))
	}
	if t == intType && v.raw == nil {
		expect(b.Is(b.DigitCount(b.object(v)), ir.Le, 2))
	}
	return b.integer(v, true)
}

// enterPure starts a pure unit.
func (b *builder) enterPure() {
	function := b.eternal(functionType, b.Param(0))
	b.depthLeft = b.Param(1)
	words := make([]*ir.Value, b.Code.ArgCount)
	for i := range words {
		words[i] = b.Param(2 + i)
	}
	b.state = &state{frames: []frame{{function: hold(function), locals: make([]*value, b.locals)}}}
	for i := range b.epochs {
		b.epochs[i] = ir.Immutable
	}
	for i := range b.top().locals {
		if b.top().locals[i] = hold(b.null()); i < len(words) {
			b.top().locals[i] = hold(b.fromWord(b.Pure.arguments[i], words[i]))
		}
	}
	b.at(0)
	b.Guard(b.Is(b.depthLeft, ir.NotLt, 0), b.exitAt(0, native.Resume, Exit{}))
	b.pending[0] = []edge{b.park()}
}

// giveUp returns the exit of a pure unit, which only releases what it owns.
func (b *builder) giveUp(c counter) *ir.Exit {
	s := &b.snapshot
	s.builder, s.values = b, s.values[:0]
	s.recipe.Start(Failed, false, c.position, c.id)
	release := func(v *value) {
		if v.owned {
			s.number(v)
		}
	}
	b.each(release)
	walk(release, b.dropped...)
	return s.finish(nil)
}

func (b *builder) returnPure(result *value) {
	word := b.toWord(b.Pure.result, result, func(cond *ir.Value) { b.guard(cond, b.exitBefore(Guard)) })
	if word == nil {
		b.leave(b.exitBefore(Guard))
		return
	}
	if b.Pure.result == unknown {
		b.give(result)
	}
	b.pop(1)
	for _, v := range b.top().locals {
		b.release(v)
	}
	// Whatever else it owns is a number, or is still where it was found.
	for _, v := range b.dropped {
		b.unlessNull(v, func() { b.Decref(v.ref) })
	}
	b.Return(word)
	b.state = nil
}

// tryPure attempts a call through the callee's pure unit, and finishes the instruction if that works.
// It goes on with the path on which the ordinary call is needed, if there is one.
func (b *builder) tryPure(p *Program, function *value, locals []*value, consumed int, sequel native.Sequel) {
	if !p.mayBePure() || !slices.ContainsFunc(p.Entries(), p.Profiled) || p.Interpreted || sequel != native.PushResult {
		return
	}
	pure := b.PureOf(p, b.signatureOf(p))
	if pure == nil || function.form != object || b.keepsIdentity {
		return
	}
	args := locals[:p.Code.ArgCount]
	for i, arg := range args {
		if t := pure.arguments[i]; arg.isAggregate() || t != unknown && arg.typ != t && arg.typ != unknown {
			return
		}
	}
	words := []*ir.Value{function.ref, nil}
	for i, arg := range args {
		words = append(words, b.toWord(pure.arguments[i], arg, b.require))
	}
	result := b.callPure(pure, words)
	var ordinary edge
	if succeeded := b.Is(result, ir.Ne, Failed); b.Pure != nil {
		b.Guard(succeeded, b.exitAt(b.index, native.Resume, Exit{}))
	} else {
		// The values in hand must be those of the path that goes on, so the other gets the copies.
		ordinary = b.split(succeeded)
		ordinary.state, b.state = b.state, ordinary.state
	}
	v := b.fromWord(pure.result, result)
	v.owned = pure.result == unknown
	b.replace(consumed, v)
	if b.done(); b.Pure == nil {
		b.resume(ordinary)
	}
}

func (b *builder) callPure(pure *Pure, words []*ir.Value) *ir.Value {
	const skipping = 8
	cell := b.Region(pure.Cell)
	call := func() *ir.Value { return b.Call(b.EntryCode(cell), words...) }
	if b.Pure != nil {
		words[1] = b.Plus(b.depthLeft, -1-int64(b.level))
		return call()
	}
	left := b.Plus(b.LoadAs(ir.S32, b.Thread(), b.ThreadRecursion), -native.MaxDepth-int64(b.level))
	words[1] = b.Select(b.Is(left, ir.Lt, maxPureDepth), left, b.Const(maxPureDepth))
	return b.Choose(b.Load(cell, skipping), func() *ir.Value {
		b.Increase(ir.W64, cell, skipping, -1)
		return b.Const(Failed)
	}, func() *ir.Value {
		result := call()
		b.Rarely(b.Is(result, ir.Eq, Failed), func() { b.Store(cell, skipping, b.Const(coolingCalls)) })
		return result
	})
}

// GiveUp is what stands in for a pure unit that has been withdrawn.
func GiveUp(e *native.Emitter) { e.Return(e.Const(Failed)) }
