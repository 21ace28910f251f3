"""Sorting by hand: quicksort, merge sort, insertion sort and binary search."""


def shuffled(count: int) -> list[int]:
    return [i * 7919 % 1_000_003 * 31 % 100_003 for i in range(count)]


def quicksort(items: list[int], low: int, high: int) -> None:
    if low >= high:
        return
    pivot = items[(low + high) // 2]
    i, j = low, high
    while i <= j:
        while items[i] < pivot:
            i += 1
        while items[j] > pivot:
            j -= 1
        if i <= j:
            items[i], items[j] = items[j], items[i]
            i += 1
            j -= 1
    quicksort(items, low, j)
    quicksort(items, i, high)


def merge_sort(items: list[int]) -> list[int]:
    if len(items) <= 1:
        return items
    middle = len(items) // 2
    left, right = merge_sort(items[:middle]), merge_sort(items[middle:])
    merged = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


def insertion_sort(items: list[int]) -> None:
    for i in range(1, len(items)):
        item = items[i]
        j = i - 1
        while j >= 0 and items[j] > item:
            items[j + 1] = items[j]
            j -= 1
        items[j + 1] = item


def rank(items: list[int], wanted: int) -> int:
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) >> 1
        if items[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


def main() -> None:
    large, small = shuffled(150_000), shuffled(3500)
    quicksort(large, 0, len(large) - 1)
    insertion_sort(small)
    print(large[::30_000], small[::700], merge_sort(shuffled(60_000))[::12_000])
    print(sum(rank(large, wanted) for wanted in range(80_000)))


main()
