# Names in triple quotes and with keywords.
using Printf

const name = "abs"

function show( rest; n=1 )
	print( """
		# julia::$name$rest::n=$n
		  ---
		""" )
end

show( ":get" )
show( ":set"; n=2 )
Printf.@printf "# jl::%s:n=%3d\n  ---\n" name 1
write( stdout, "# julia::" * name * ':' * "cost=\$1:t=$(true)\n  ---\n" )
