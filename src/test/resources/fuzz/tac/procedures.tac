square:
    ret := arg0 * arg0
    return ret
main:
    call read
    n := ret
    i := 0
    f := square
top:
    if i >= n then goto done
    arg0 := -i
    call f
    store ret, (i)
    t := load (i)
    u := !t
    arg0 := t % 7
    call print
    i := i + 1
    jump top
done:
    return
