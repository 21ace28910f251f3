package build

import (
	"fmt"
	"slices"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/jit/internal/cpython"
	"github.com/pycparse/pycparse/jit/internal/helpers"
	"github.com/pycparse/pycparse/jit/internal/ir"
	"github.com/pycparse/pycparse/jit/internal/native"
	"github.com/pycparse/pycparse/jit/internal/profile"
	"github.com/pycparse/pycparse/jit/internal/region"
	"github.com/pycparse/pycparse/versions"
)

// Limits on inlining, in the weights of Program.weight.
const (
	alwaysInlined = 30  // about what a call costs to build
	maxInlined    = 90  // the largest callee
	maxInLoop     = 260 // and where the call is in a loop
	inlineBudget  = 700 // for a whole unit
	hurriedBudget = 60
	maxLevel      = 6
	fewCallees    = 3 // where a site has more, only the smallest are inlined
	// maxValuesToInline stops a unit whose sites have many cases each, which weights do not count.
	maxValuesToInline = maxValues / 6
	// callWeight is that of a call, which is large itself and may need the inlined frames to be real.
	callWeight = 6
)

// programOf returns the program of an observed function that compiled code can call, or nil.
func (b *builder) programOf(o *profile.Object) *Program {
	if o == nil || o.Code == 0 {
		return nil
	}
	p := b.Callee(o.Code)
	if p == nil || p.Code.Flags&code.FlagOptimized == 0 || p.frameSize(b.Layout) > native.MaxFrameBytes/(maxLevel+2) {
		return nil
	}
	return p
}

func (p *Program) frameSize(l *cpython.Layout) int64 { return l.FrameSize(p.locals + p.Code.StackSize) }

func (b *builder) requireFunction(v *value, o *profile.Object) {
	if v.form == closure && v.fields[closureCode].ref.IsConst(o.Code) && o.Defaults == 0 {
		return
	}
	b.object(v)
	b.requireType(v, functionType)
	b.require(b.Equal(b.read(structure, v.ref, b.FunctionCode), b.read(structure, b.Region(b.programOf(o).Record), region.RecordCode)))
	b.require(b.Equal(b.read(structure, v.ref, b.FunctionVectorcall), b.fixed(b.Variable(native.PlainVectorcall), 0)))
}

// callMethod calls a function that a checked class holds.
func (b *builder) callMethod(o *profile.Object, args []*value, consumed int, sequel native.Sequel) bool {
	return b.callObserved(b.classAttribute(o), o, args, consumed, sequel)
}

// callObserved is callFunction for a function that has not been checked yet.
func (b *builder) callObserved(function *value, o *profile.Object, args []*value, consumed int, sequel native.Sequel) bool {
	b.requireFunction(function, o)
	return b.callFunction(function, o, slices.Clone(args), nil, consumed, sequel)
}

// callFunction calls a function written in Python, popping so many operands, and
// finishes the instruction. It reports false, having done nothing, if the arguments do not bind simply.
func (b *builder) callFunction(function *value, o *profile.Object, args []*value, keywords []string, consumed int, sequel native.Sequel) bool {
	p := b.programOf(o)
	deferred := sequel == native.PushResult && p.isFusible() && b.startsQuietly(p, args)
	if p.isGenerator() && !deferred && !b.createsDirectly(p) {
		return false
	}
	if p.Code.Flags&code.FlagCoroutine != 0 { // it may have to record the frames that it came from
		b.require(b.Not(b.LoadAs(ir.S32, b.Thread(), b.ThreadOriginDepth)))
	}
	locals := b.bindArguments(p, function, o.Defaults, args, keywords)
	if locals == nil {
		return false
	}
	if deferred {
		b.deferGenerator(p, function, locals[:p.Code.ArgCount], consumed)
		return true
	}
	inlining := !p.isGenerator() && b.worthInlining(p)
	var callee *activation
	if inlining {
		if callee = newActivation(p); b.sharesGlobals(p, function) {
			callee.module = b.module
		}
	} else if b.tryPure(p, function, locals, consumed, sequel); b.state == nil {
		return true
	}
	for _, v := range locals {
		hold(v)
	}
	hold(function)
	if sequel == native.KeepInstance {
		b.replace(consumed, args[0])
	} else {
		b.pop(consumed)
	}
	// The callee's frame joins the state first, since creating an object may have to secure its variables.
	b.frames = append(b.frames, frame{locals: locals, function: function})
	if sequel == native.KeepInstance {
		b.realizeIfFinalized(args[0])
	}
	if inlining {
		b.inline(callee, sequel)
	} else {
		b.callDirectly(p, sequel)
	}
	return true
}

// bindArguments returns a callee's variables, or nil.
func (b *builder) bindArguments(p *Program, function *value, defaults int, args []*value, keywords []string) []*value {
	c, positional := p.Code, len(args)-len(keywords)
	extra, named := positional-c.ArgCount, c.ArgCount+c.KwOnlyArgCount
	hasRest := c.Flags&code.FlagVarArgs != 0
	if c.Flags&code.FlagVarKeywords != 0 || extra > 0 && (!hasRest || extra > maxFields) {
		return nil
	}
	locals := make([]*value, p.locals)
	copy(locals, args[:min(positional, c.ArgCount)])
	for i, keyword := range keywords {
		j := slices.Index(c.LocalsPlusNames[:named], keyword)
		if j < c.PosOnlyArgCount || locals[j] != nil {
			return nil
		}
		locals[j] = args[positional+i]
	}
	firstDefault := c.ArgCount - defaults
	if slices.Contains(locals[:max(firstDefault, 0)], nil) || function.form == closure && slices.Contains(locals[c.ArgCount:named], nil) {
		return nil
	}
	for i, v := range locals {
		switch {
		case v != nil:
		case i < c.ArgCount:
			tuple := b.read(structure, function.ref, b.FunctionDefaults)
			b.require(tuple)
			b.require(b.Is(b.fixed(tuple, cpython.ObjectSize), ir.Eq, int64(defaults)))
			locals[i] = b.borrowed(b.fixed(tuple, b.TupleItems+8*int64(i-firstDefault)), structure)
		case i < named:
			locals[i] = b.keywordDefault(p, function, i)
		default:
			locals[i] = b.null()
		}
	}
	if hasRest {
		locals[named] = b.tupleOf(args[min(positional, c.ArgCount):positional])
	}
	return locals
}

// keywordDefault returns the default of a keyword-only parameter, requiring that it has one.
func (b *builder) keywordDefault(p *Program, function *value, local int) *value {
	dict := b.read(structure, function.ref, b.FunctionKeywordDefaults)
	b.require(dict)
	name := b.fixed(b.fixed(b.Const(p.Address), b.CodeLocalNames), b.TupleItems+8*int64(local))
	address := helpers.FindWithHint(b.Emitter, dict, name, b.Region(b.cell(cellKey{exit: Exit{Program: p}, name: -1 - int64(local)}, helpers.HintSize)))
	b.require(b.Is(address, ir.NotLe, 0))
	return b.valueAt(address)
}

func (b *builder) worthInlining(p *Program) bool {
	recursions, limit := 0, maxInlined
	if p.isGenerator() {
		limit = maxInLoop
	}
	for a := b.activation; a != nil; a = a.caller {
		if a.Program == p {
			recursions++
		}
		if first, last := a.outermostLoop(a.index); first < last {
			limit = maxInLoop
		}
	}
	if len(b.site.Operand(calleeRole).Seen) > fewCallees {
		limit = alwaysInlined
	}
	if p.Interpreted || p.locals > maxVariables || b.site.Outlined || b.level >= maxLevel || b.NumValues() > maxValuesToInline || recursions > 1 || p.Refusal(p.Entries()[0]) != "" {
		return false
	}
	if !slices.ContainsFunc(p.Entries(), p.Profiled) {
		if len(p.instrs) <= maxInlined {
			b.result.Unprofiled = append(b.result.Unprofiled, p)
		}
		return false
	}
	// A recursion that goes through a pure unit is only set off from here.
	if recursions > 0 && b.Pure == nil && p.mayBePure() && b.PureOf(p, b.signatureOf(p)) != nil {
		return false
	}
	weight := p.weight()
	budget := inlineBudget
	if b.Hurried {
		budget = hurriedBudget
	}
	if weight > limit || b.inlined > 2*budget || weight > alwaysInlined && b.inlined+weight > budget {
		return false
	}
	b.inlined, b.result.Inlined = b.inlined+weight, append(b.result.Inlined, p)
	return true
}

// weight estimates what inlining a function costs, by the instructions that its profile reached.
func (p *Program) weight() int {
	weight, reached := 0, make([]bool, len(p.instrs)+1)
	reached[0] = true
	for i := range p.instrs {
		if !reached[i] {
			continue
		}
		in := &p.instrs[i]
		weight++
		jumps, goesOn := in.Flow == versions.FlowJump, in.FallsThrough()
		switch site := p.Site(in.offset); {
		case in.Flow == versions.FlowBranch:
			jumps, goesOn = site.Has(profile.Jumped) || !site.Has(profile.WentOn), site.Has(profile.WentOn) || !site.Has(profile.Jumped)
		case in.Meaning == versions.Call, in.Meaning == versions.CallKeywords, in.Meaning == versions.CallUnpacked:
			weight += callWeight
		}
		if in.loopEnd != 0 {
			weight += in.loopEnd - i // it will be peeled
		}
		reached[i+1], reached[in.target] = reached[i+1] || goesOn, reached[in.target] || jumps
	}
	return weight
}

// inline translates a callee whose frame is in the state.
func (b *builder) inline(a *activation, sequel native.Sequel) {
	caller, p := b.activation, a.Program
	a.caller, a.level, a.sequel = caller, caller.level+1, sequel
	a.keepsIdentity = caller.keepsIdentity || b.comparesNumbers(p)
	a.path = fmt.Sprint(caller.path, caller.index, caller.visits[-1-caller.index], " ")
	caller.visits[-1-caller.index]++
	a.code = b.Const(p.Address)
	a.place, a.end = caller.end, caller.end+p.frameSize(b.Layout)
	b.reserve(a.end)

	b.activation = a
	b.at(0)
	b.settle(0, caller.site)
	b.pending[0] = []edge{b.park()}
	b.translate()
	b.activation = caller
}

// callDirectly pushes a real frame for the callee whose variables are in the state, and runs its unit.
func (b *builder) callDirectly(p *Program, sequel native.Sequel) {
	callee := *b.top()
	b.object(callee.function)
	for _, v := range callee.locals {
		b.object(v)
	}
	b.frames = b.frames[:len(b.frames)-1]
	b.push(callee.function)
	b.release(callee.function)
	slots := make([]*ir.Value, len(callee.locals))
	for i, v := range callee.locals {
		slots[i] = b.contents(v)
		b.release(v)
	}
	function := callee.function.ref
	if p.isGenerator() {
		b.replace(1, b.createGenerator(p, function, slots))
		b.conclude(sequel)
		return
	}
	frames := b.prepare(opaque)
	frame, size := b.Plus(b.base, b.end), p.frameSize(b.Layout)
	b.reserve(b.end + size)
	b.InitFrame(frame, b.frameOf(b.activation), function, b.Const(p.Address))
	b.Store(frame, b.FrameIP, b.Const(p.Address+b.CodeBytes))
	for i, contents := range slots {
		b.Write(ir.W64, b.slot(frame, i), contents)
	}
	b.SetTop(frame, b.Const(int64(len(slots))))
	b.PushFrame(frame, b.Plus(frame, size))

	status := b.Call(b.EntryCode(b.Region(region.Entry(p.Record, 0))), frame)
	status.Exit, b.called = frames, true
	result, end := b.Var(status), b.Label()
	b.Rarely(b.Not(b.IsObject(status)), func() {
		result.Set(b.Run(native.Finish, frame, status))
		result.Get().Exit = frames
		b.check(result.Get())
		b.Goto(end)
	})
	b.PopFrame(frame)
	b.Bind(end)
	b.replace(1, b.owned(result.End()))
	b.conclude(sequel)
}

// conclude finishes the instruction that made a call, whose result is on top of the stack.
func (b *builder) conclude(sequel native.Sequel) {
	result := b.operand(0)
	switch min(sequel, native.FirstRoutine) {
	case native.FirstRoutine:
		b.concludeNew()
	case native.DropResult:
		b.pop(1)
	case native.KeepInstance:
		if result.typ == noneType {
			b.pop(1)
			return
		}
		ref := b.give(result)
		b.pop(1)
		b.check(b.helper(quiet, native.CheckInitResult, ref))
	case native.ReplaceOperands, native.ReplaceOperandsWithTruth:
		if result.typ == unknown || result.typ == otherType && result.form == object {
			declined := b.split(b.Compare(result.ref, ir.Ne, b.Symbol("_Py_NotImplementedStruct")))
			accepted := b.park()
			b.reopen(declined)
			b.declined(sequel)
			b.resume(accepted)
		}
		if sequel == native.ReplaceOperandsWithTruth {
			result = b.newBool(b.truthOfValue(result))
		}
		b.replace(3, result)
	}
}

func (b *builder) returnValue() {
	if b.level == 0 && b.Pure == nil {
		// A frame object, or a dictionary of the variables, outlives the frame or must be released with it.
		outlived := b.Or(b.Load(b.frame, b.FrameObject), b.Load(b.frame, b.FrameLocals))
		b.guard(b.Not(outlived), b.exitAt(b.index, native.Resume, Exit{}))
	}
	if b.in.Meaning == versions.ReturnConst {
		b.push(b.constant(b.in.operand()))
	}
	result := b.operand(0)
	if b.Profiling && b.mayBePure() {
		b.probe(returnSite, 0, b.object(result), b.Null())
	}
	if b.level == 0 && b.Pure != nil {
		b.returnPure(result)
		return
	}
	if b.level == 0 {
		b.returnFromUnit(result)
		return
	}
	if f := b.fusion; f != nil {
		b.returnToCaller(f.end)
		return
	}
	sequel := b.sequel
	hold(result)
	b.returnToCaller(func() {
		b.push(result)
		b.release(result)
		b.conclude(sequel)
	})
}

// returnToCaller ends a path through an inlined function, and through the instruction that called it, which then finishes.
func (b *builder) returnToCaller(finish func()) {
	callee, site, ended := b.activation, b.site, *b.top()
	b.frames, b.activation = b.frames[:len(b.frames)-1], callee.caller
	slots := slices.Concat(ended.locals, ended.stack)
	for _, i := range b.releaseOrder(len(slots)) {
		b.release(slots[i])
	}
	b.release(ended.function)
	if finish(); b.state != nil {
		b.settle(b.index+1, site)
		b.done()
	}
	b.activation = callee
}

func (b *builder) returnFromUnit(result *value) {
	ref := b.give(result)
	b.pop(1)
	b.SetCurrent(b.Load(b.frame, b.FramePrevious))
	for _, i := range b.releaseOrder(b.locals) {
		if v := b.top().locals[i]; v != nil {
			b.release(v)
		} else if contents := b.resident(i); b.TaggedSlots() {
			b.dropped = append(b.dropped, &value{ref: b.Select(b.IsCounted(contents), contents, b.Null()), maybeNull: true})
		} else {
			b.discard(contents, true)
		}
	}
	for _, v := range b.dropped {
		if b.Profiling {
			b.Run(helpers.ReleaseProfiled, v.ref, b.Const(int64(region.NewSite(b.Record, b.in.offset, 0))))
		} else {
			b.unlessNull(v, func() { b.Decref(v.ref) })
		}
	}
	b.Return(ref)
	b.state = nil
}
