function a(b, c = 1)
    global d = :( e = 1 )
    for f in 1:2
        if f > 1; b *= "g"; elseif c; push!(b, c); else; c += 1; end
    end
    let h = 1; h > 0 && @printf("%d", h); end
    map(b) do i; j -> j; end
end
k(l) = println(l)
function m(n)::Int where T end
