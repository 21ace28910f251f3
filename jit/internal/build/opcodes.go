package build

import "github.com/pycparse/pycparse/versions"

// translation returns what translates an instruction. The same meaning has the
// same translation in every version; one without any is left to the interpreter.
//
// A translation may end its paths itself. One that it leaves open goes on to the next instruction.
func translation(in *instr) func(*builder) { //nolint:gocyclo,cyclop,funlen // a table
	switch in.Meaning {
	case versions.Nop, versions.NotTaken:
		return func(*builder) {}
	case versions.Resume:
		return (*builder).resumeCheck
	case versions.Pop, versions.EndFor, versions.PopIter:
		return (*builder).popTop
	case versions.Copy:
		return (*builder).copyItem
	case versions.Swap:
		return (*builder).swap
	case versions.PushNull:
		return func(b *builder) { b.push(b.null()) }

	case versions.LoadConst:
		return func(b *builder) { b.push(b.constant(b.in.operand())) }
	case versions.LoadSmallInt:
		return func(b *builder) { b.push(b.newInt(b.Const(int64(b.in.operand())))) }
	case versions.LoadCommonConstant:
		return func(b *builder) { b.loadCommon(b.in.Choices[b.in.operand()]) }
	case versions.LoadAssertionError:
		return func(b *builder) { b.loadCommon("AssertionError") }
	case versions.LoadFast, versions.LoadFastCheck, versions.LoadClosure:
		return func(b *builder) { b.loadFast(b.in.operand()) }
	case versions.LoadFastLoadFast, versions.StoreFastLoadFast, versions.StoreFastStoreFast:
		return (*builder).pairOfLocals
	case versions.LoadFastAndClear:
		return (*builder).loadFastAndClear
	case versions.StoreFast:
		return func(b *builder) { b.storeFast(b.in.operand()) }
	case versions.DeleteFast:
		return (*builder).deleteFast
	case versions.LoadDeref:
		return (*builder).loadDeref
	case versions.StoreDeref:
		return (*builder).storeDeref
	case versions.MakeCell:
		return (*builder).makeCell
	case versions.CopyFreeVars:
		return (*builder).copyFreeVars
	case versions.LoadGlobal, versions.LoadName:
		return (*builder).loadGlobal
	case versions.StoreGlobal, versions.StoreName:
		return (*builder).storeGlobal
	case versions.DeleteGlobal, versions.DeleteName:
		return (*builder).deleteGlobal
	case versions.LoadBuildClass:
		return (*builder).loadBuildClass
	case versions.ImportName:
		return (*builder).importName
	case versions.ImportFrom:
		return (*builder).importFrom

	case versions.LoadAttr, versions.LoadMethod:
		return (*builder).loadAttr
	case versions.LoadSuperAttr:
		return (*builder).loadSuperAttr
	case versions.StoreAttr:
		return (*builder).storeAttr
	case versions.DeleteAttr:
		return (*builder).deleteAttr
	case versions.StoreSubscript:
		return (*builder).storeSubscript
	case versions.DeleteSubscript:
		return (*builder).deleteSubscript
	case versions.LoadSlice:
		return (*builder).loadSlice
	case versions.StoreSlice:
		return (*builder).storeSlice

	case versions.Unary:
		return (*builder).unary
	case versions.Binary:
		return (*builder).binary
	case versions.Compare:
		return (*builder).compare
	case versions.ToBool:
		return (*builder).toBool
	case versions.Intrinsic1:
		return (*builder).intrinsic
	case versions.GetLen:
		return (*builder).getLen

	case versions.BuildTuple:
		return (*builder).buildTuple
	case versions.BuildList:
		return (*builder).buildList
	case versions.BuildSet:
		return (*builder).buildSet
	case versions.BuildMap, versions.BuildConstKeyMap:
		return (*builder).buildMap
	case versions.BuildSlice:
		return (*builder).buildSlice
	case versions.ListAppend:
		return (*builder).listAppend
	case versions.ListExtend, versions.SetUpdate, versions.DictUpdate, versions.DictMerge:
		return (*builder).extend
	case versions.ListToTuple:
		return (*builder).listToTuple
	case versions.SetAdd, versions.MapAdd:
		return (*builder).addItem
	case versions.UnpackSequence:
		return (*builder).unpack
	case versions.UnpackStarred:
		return (*builder).unpackStarred
	case versions.BuildString:
		return (*builder).buildString
	case versions.FormatValue, versions.FormatSimple, versions.FormatWithSpec, versions.ConvertValue:
		return (*builder).format

	case versions.Jump, versions.JumpNoInterrupt:
		return func(b *builder) { b.goTo(b.in.target) }
	case versions.PopJumpIfTrue, versions.PopJumpIfFalse, versions.JumpIfTrueOrPop, versions.JumpIfFalseOrPop:
		return (*builder).jumpOnTruth
	case versions.PopJumpIfNone, versions.PopJumpIfNotNone:
		return (*builder).jumpOnNone
	case versions.GetIter:
		return (*builder).getIter
	case versions.ForIter:
		return (*builder).forIter
	case versions.Return, versions.ReturnConst:
		return (*builder).returnValue

	case versions.Call, versions.CallKeywords:
		return (*builder).callInstruction
	case versions.CallUnpacked:
		return (*builder).callUnpacked
	case versions.MakeFunction:
		return (*builder).makeFunction
	case versions.SetFunctionAttribute:
		return (*builder).setFunctionAttribute

	case versions.ReturnGenerator: // only in one that is inlined into its consumer
		return func(b *builder) { b.push(b.none()) }
	case versions.Yield:
		return (*builder).yield
	case versions.Send:
		return (*builder).send
	case versions.EndSend:
		return (*builder).endSend
	case versions.GetYieldFromIter:
		return (*builder).getYieldFromIter
	case versions.GetAwaitable:
		return (*builder).getAwaitable
	case versions.GetAsyncIter:
		return (*builder).getAsyncIter
	case versions.GetAsyncNext:
		return (*builder).getAsyncNext

	case versions.Raise:
		return (*builder).raise
	case versions.Reraise, versions.EndAsyncFor, versions.CleanupThrow, versions.WithExceptStart:
		return (*builder).unwindInInterpreter
	case versions.PushExceptionInfo:
		return (*builder).pushExceptionInfo
	case versions.PopExcept:
		return (*builder).popExcept
	case versions.CheckExceptionMatch:
		return (*builder).checkExceptionMatch
	case versions.BeforeWith, versions.BeforeAsyncWith:
		return (*builder).beforeWith
	case versions.LoadSpecial:
		return (*builder).loadSpecial

	case versions.MatchSequence, versions.MatchMapping:
		return (*builder).matchKind
	case versions.MatchClass:
		return (*builder).matchClass
	case versions.MatchKeys:
		return (*builder).matchKeys
	}
	return (*builder).interpret
}
