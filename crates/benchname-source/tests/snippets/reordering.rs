//! Two parameters change places, with their arguments, in each way to write a name.

use crate::rewriting::swaps;

#[test]
fn javascript() {
    for code in [
        "bench( pkg + ':«len=' + n + ',dtype=' + dt→dtype=' + dt + ',len=' + n», f );",
        "bench( pkg+':«len='+n+',dtype=a'→dtype=a,len='+n», f );",
        "bench( pkg+':«len=1,dtype='+dt→dtype='+dt+',len=1'», f );",
        "bench( `${pkg}:«len=${n},dtype=${ dt }→dtype=${ dt },len=${n}»`, f );",
        "bench( format( '%1$s:«len=%2$d,dtype=%3$s→dtype=%3$s,len=%2$d»', pkg, n, dt ), f );",
        "s = pkg;\ns += ':«len='+n→dtype='+dt»;\ns += ',«dtype='+dt→len='+n»;\nbench( s, f );",
        "bench( format(\r\n\t'%s:«len=%d,dtype=%s→dtype=%s,len=%d»', // é\r\n\tpkg,\r\n\t«n→dt»,\r\n\t«dt→n»\r\n), f );",
    ] {
        swaps("js", code);
    }
}

#[test]
fn c_and_cpp() {
    let c = r##"printf( "# c::a:«len=%" PRId64 ",dtype=%s\n", n, dt→dtype=%s,len=%" PRId64 "\n", dt, n» );"##;
    swaps("c", c);
    for code in [
        r##"std::cout << "# cpp::a:«len=" << n << ",dtype=a"→dtype=a,len=" << n» << std::endl;"##,
        r##"std::cout << "# cpp::a:«len=1,dtype=" << dt→dtype=" << dt << ",len=1"» << '\n';"##,
    ] {
        swaps("cpp", code);
    }
}

#[test]
fn fortran() {
    for code in [
        "print '(A,«I0,A,A→A,A,I0»)', '# fortran::a:«len=', n, ',dtype=', trim(dt)→dtype=', trim(dt), ',len=', n»",
        "print '(A,I0«,A→»)', '# fortran::a:«len=', n, ',dtype=a'→dtype=a,len=', n»",
        "print '(A,A«→,A»)', '# fortran::a:«len=1,→»dtype=', trim(dt)«→, ',len=1'»",
        "print '(2A)', '# fortran::a:«len=1,→»dtype=', trim(dt)«→//',len=1'»",
    ] {
        swaps("f", code);
    }
}

#[test]
fn python_julia_and_r() {
    for code in [
        "print('# python::a:«len=' + str(n) + ',→»dtype=' + dt«→ + ',len=' + str(n)»)",
        "print(f'# python::a:«len={n:d},dtype={dt}→dtype={dt},len={n:d}»')",
        "print('# python::a:«len=%d,dtype=%s→dtype=%s,len=%d»' % («n, dt→dt, n»))",
        "print('# python::a:«len={},dtype={}→dtype={},len={}»'.format(«n, dt→dt, n»))",
    ] {
        swaps("py", code);
    }
    for code in [
        r##"println("# julia::a:«len=$n,dtype=$(dt)→dtype=$(dt),len=$n»")"##,
        r##"@printf "# julia::a:«len=%d,dtype=%s→dtype=%s,len=%d»\n" «n dt→dt n»"##,
    ] {
        swaps("jl", code);
    }
    let r = r"cat( paste0( '# r::a:«len=', n, ',→»dtype=', dt, «→',len=', n, »'\n' ) )";
    swaps("R", r);
}
