"""Fair-greedy re-ranking (Feng and Shah, 2022): wherever a list is cut, its groups are near their target shares."""

import heapq
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence


def fair_greedy(groups: Sequence[str], targets: Mapping[str, float]) -> list[int]:
    """The places of a list, reordered. `groups` has the group at each place; a group without a target comes last.

    The first row stays. Each later place goes to the best row of the group that is furthest below its target.
    """
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for place, group in enumerate(groups[1:], 1):
        waiting[group].append(place)
    # Among groups with one target the order depends on their counts alone, so only one of each has to be compared.
    heaps: dict[float, list[tuple[int, int, str]]] = defaultdict(list)
    for group, places in waiting.items():
        if (target := targets.get(group, 0)) > 0:
            heapq.heappush(heaps[target], (int(group == groups[0]), places[0], group))
    order = [0] if groups else []
    while heaps:
        placed = len(order)
        _, _, target = min((round(heap[0][0] - share * placed, 9), heap[0][1], share) for share, heap in heaps.items())
        count, _, group = heapq.heappop(heaps[target])
        order.append(waiting[group].popleft())
        if waiting[group]:
            heapq.heappush(heaps[target], (count + 1, waiting[group][0], group))
        elif not heaps[target]:
            del heaps[target]
    return order + sorted(place for places in waiting.values() for place in places)
