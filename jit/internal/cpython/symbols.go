package cpython

import (
	"slices"
	"strings"
	"sync"
)

// symbolList names what the host looks up at start-up. A name that ends in ? may
// be missing from a version. A name in quotes is an interned string, and a name
// in angle brackets an object that the bootstrap passes in, in this order. One with a dot is a slot of a type.
const symbolList = `
<builtins> <disable> <empty> <locals> <vars> <dir> <eval> <exec> <set_events> <set_local_events> <use_tool_id>
<settrace> <listen> <pause> <reinstrument> <retire> <any> <all>

"builtins" "math" "_operator" "_heapq" "__new__" "__init__" "__getitem__" "__setitem__" "__contains__" "__len__" "__bool__" "__neg__" "__iter__"
"__add__" "__and__" "__floordiv__" "__lshift__" "__matmul__" "__mul__" "__mod__" "__or__" "__pow__" "__rshift__"
"__sub__" "__truediv__" "__xor__"
"__iadd__" "__iand__" "__ifloordiv__" "__ilshift__" "__imatmul__" "__imul__" "__imod__" "__ior__" "__ipow__"
"__irshift__" "__isub__" "__itruediv__" "__ixor__"
"__lt__" "__le__" "__eq__" "__ne__" "__gt__" "__ge__"
"__enter__" "__exit__" "__aenter__" "__aexit__" "__class__" "__import__" "__build_class__" "f_locals" "__code__" ""

_Py_NoneStruct _Py_TrueStruct _Py_FalseStruct _Py_NotImplementedStruct
PyBaseObject_Type PyType_Type PyLong_Type PyFloat_Type PyComplex_Type PyBool_Type PyUnicode_Type PyBytes_Type PyByteArray_Type
PyList_Type PyTuple_Type PyDict_Type PySet_Type PyFrozenSet_Type PyRange_Type PySlice_Type PyModule_Type
PyFunction_Type PyMethod_Type PyCFunction_Type PyMethodDescr_Type PyMemberDescr_Type PyProperty_Type
PyStaticMethod_Type PyClassMethod_Type PyGen_Type PyCoro_Type PyAsyncGen_Type PyFrame_Type PyCode_Type PySuper_Type
PyRangeIter_Type PyListIter_Type PyTupleIter_Type PyBytesIter_Type PyDictIterKey_Type PyDictIterValue_Type PyDictIterItem_Type
PySetIter_Type PyEnum_Type PyZip_Type PyReversed_Type PyLazyImport_Type? PyFrameLocalsProxy_Type?
PyExc_StopIteration PyExc_AssertionError PyExc_NotImplementedError PyExc_TypeError
PyExc_RuntimeError PyExc_SystemError PyExc_MemoryError PyExc_ValueError

_PyEval_EvalFrameDefault _PyInterpreterState_SetEvalFrameFunc PyThreadState_Get PyInterpreterState_ThreadHead
PyThreadState_Next PyEval_GetFrame PyFrame_GetBack PyTraceBack_Here Py_MakePendingCalls Py_AtExit
_PyEval_RequestCodeExtraIndex? _PyCode_SetExtra?
PyMarshal_WriteObjectToString PyCMethod_New _PyType_Lookup _Py_Dealloc Py_DecRef PyObject_Malloc
PyObject_GC_Track PyObject_GC_IsTracked PyUnicode_InternFromString
PyErr_Clear PyErr_Fetch PyErr_NormalizeException PyException_SetTraceback PyErr_SetObject
PyErr_NoMemory PyThreadState_SetAsyncExc PyErr_Format _PyErr_FormatFromCause PyErr_ExceptionMatches PyErr_GivenExceptionMatches
PyLong_FromLong PyLong_FromUnsignedLong PyComplex_FromDoubles PyLong_AsLong PyLong_AsLongAndOverflow PyUnicode_FromOrdinal
PyNumber_Add PyNumber_And PyNumber_FloorDivide PyNumber_Lshift PyNumber_MatrixMultiply PyNumber_Multiply
PyNumber_Remainder PyNumber_Or PyNumber_Power PyNumber_Rshift PyNumber_Subtract PyNumber_TrueDivide PyNumber_Xor
PyNumber_InPlaceAdd PyNumber_InPlaceAnd PyNumber_InPlaceFloorDivide PyNumber_InPlaceLshift
PyNumber_InPlaceMatrixMultiply PyNumber_InPlaceMultiply PyNumber_InPlaceRemainder PyNumber_InPlaceOr
PyNumber_InPlacePower PyNumber_InPlaceRshift PyNumber_InPlaceSubtract PyNumber_InPlaceTrueDivide PyNumber_InPlaceXor
PyNumber_Negative PyNumber_Positive PyNumber_Invert
PyObject_GetAttr PyObject_SetAttr PyObject_GenericGetAttr PyObject_GenericSetAttr _PyObject_GetMethod
_PyObject_LookupSpecial PyObject_GetItem PyObject_SetItem PyObject_DelItem PyObject_RichCompare PyObject_IsTrue
PyObject_Size PyObject_GetIter PyObject_Str PyObject_Repr PyObject_ASCII PyObject_Format
PyObject_Vectorcall PyObject_Call PyObject_CallNoArgs PyObject_CallFunctionObjArgs PyObject_Hash PyIter_Send PyIter_Next
PyIter_Check PySequence_Check PySequence_List PyTuple_GetSlice PySequence_Contains PySequence_Tuple PyType_IsSubtype PyType_GenericAlloc
PyTuple_New PyList_New PyList_Append PyList_AsTuple PyList_GetSlice PyList_SetSlice PyList_Reverse _PyList_Extend
PySet_New PySet_Add PySet_Contains _PySet_Update
PyDict_New PyDict_SetItem PyDict_DelItem PyDict_GetItemWithError PyDict_Contains PyDict_Update PyDict_Next
PySlice_New PyCell_New PyMethod_New PyFunction_New _PyObject_GC_NewVar
PyUnicode_New PyUnicode_Compare PyUnicode_Append PyUnicode_Substring _PyUnicode_JoinArray _PyUnicode_Equal
PyImport_ImportModuleLevelObject _PyIntrinsics_UnaryFunctions?
_PyEval_MatchClass? _PyEval_MatchKeys? PyType_GetDict?

type.call? type.getattr? object.new? object.init? str.iterator? object.class? object.hash? object.compare? module.getattr?

syscall memchr strnlen getpid madvise memcpy mmap munmap pthread_self pthread_getattr_np pthread_attr_getstack pthread_attr_destroy
pthread_key_create pthread_getspecific pthread_setspecific
pow hypot fmod sin cos tan asin acos atan atan2 exp log log2 log10 sinh cosh tanh
`

// A Symbol is an entry of the host's symbol table.
type Symbol struct {
	Name     string
	Kind     SymbolKind
	Optional bool
}

// SymbolKind says where the host gets a symbol's address.
type SymbolKind uint8

// The kinds of symbol.
const (
	Exported SymbolKind = iota
	Interned
	Passed
)

type symbolTable struct {
	list  []Symbol
	index map[string]int
}

var symbols = sync.OnceValue(func() symbolTable {
	t := symbolTable{index: map[string]int{}}
	for i, word := range strings.Fields(symbolList) {
		key, optional := strings.CutSuffix(word, "?")
		kind := SymbolKind(slices.Index([]byte{'"', '<'}, key[0]) + 1)
		t.list = append(t.list, Symbol{strings.Trim(key, `"<>`), kind, optional})
		t.index[key] = i
	}
	return t
})

// Symbols returns the host's symbol table.
func Symbols() []Symbol { return symbols().list }

// SymbolIndex returns the place in Symbols of a name, spelled with its quotes or brackets.
func SymbolIndex(name string) int {
	i, ok := symbols().index[name]
	if !ok {
		panic("cpython: unlisted symbol " + name)
	}
	return i
}

// Addresses holds the address of each of Symbols in one host, or zero where it has none.
type Addresses []int64

// Of returns the address of a symbol.
func (a Addresses) Of(name string) int64 { return a[SymbolIndex(name)] }
