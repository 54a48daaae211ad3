function a(b, c = 1)
    global d = :( e = 1 )
    for f in 1:2
        if f > 1; b *= "g"; elseif c; push!(b, c); else; c += 1; end
    end
    let h = 1; h > 0 && @printf("%d", h); end
    map(b) do i; j -> j; end
end
k(l; u = 1) = println(l)
function m(n)::Int where T end
function o(p)
    local q = p ? 1 : 2
    while p || error("r"); break; continue; end
    try; @goto s; catch; @eval t; finally; @time eval(p); end
    return 1
end
for v in w; x::Int = 1; y = 2; end
[z for z in w]
